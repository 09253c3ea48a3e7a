-- Every script of the public listing begins with this file.
--
-- One sorted set holds every order, as ranges of "PREFIX|RANK CODE": "*" for all lobbies, "GAME" for a game's, and
-- "?GAME" for those that take a quick join. A removal knows only a code, so it could not declare a key for each game.
local orders, entries, shown, reviews = unpack(KEYS)
local lifetime = tonumber(table.remove(ARGV, 1))

local function place(prefix, players, code)
  return string.format('%s|%03d%s', prefix, 999 - players, code)
end

local function codesOf(prefix, from, limit)
  local codes = redis.call('ZRANGEBYLEX', orders, '(' .. from, '(' .. prefix .. '|~', 'LIMIT', 0, limit)
  for i, found in ipairs(codes) do
    codes[i] = string.sub(found, #prefix + 5)
  end
  return codes
end

local function load(code)
  local stored = redis.call('HGET', entries, code)
  return stored and cjson.decode(stored)
end

local function unplace(entry)
  for _, old in ipairs(entry and entry.places or {}) do
    redis.call('ZREM', orders, old)
  end
end

local function remove(code)
  local entry = load(code)
  unplace(entry)
  redis.call('HDEL', entries, code)
  redis.call('HDEL', shown, code)
  redis.call('ZREM', reviews, code)
end

-- Stores an entry without its expired reservations, and schedules a review for when it or a reservation expires.
local function store(code, entry)
  local reserved, reviewAt = 0, entry.expiresAt
  for member, lapsesAt in pairs(entry.reserved) do
    if lapsesAt <= now then
      entry.reserved[member] = nil
    else
      reserved, reviewAt = reserved + 1, math.min(reviewAt, lapsesAt)
    end
  end
  unplace(entry)
  entry.places = entry.opened and { place('*', entry.players, code), place(entry.game, entry.players, code) } or {}
  if reserved < entry.free then
    table.insert(entry.places, place('?' .. entry.game, entry.players + reserved, code))
  end
  for _, new in ipairs(entry.places) do
    redis.call('ZADD', orders, 0, new)
  end
  redis.call('HSET', entries, code, cjson.encode(entry))
  redis.call('ZADD', reviews, reviewAt, code)
  -- All keys expire at the same moment, so that none names a lobby that is missing from another.
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIREAT', key, now + lifetime)
  end
end

-- Each call reviews up to 20 entries and adds at most one, so the backlog stays short and no call is slow.
for _, code in ipairs(redis.call('ZRANGEBYSCORE', reviews, '-inf', now, 'LIMIT', 0, 20)) do
  local entry = load(code)
  if entry and entry.expiresAt > now then
    store(code, entry)
  else
    remove(code)
  end
end
