-- Shared by the scripts of a leaderboard's index. `order` holds negated scores, so that the best comes first and equal
-- scores sort by member id. `entries` holds 'VERSION SCORE NAME' under '@' and a member id, beside the index's state.
local order, entries = unpack(KEYS)

-- Redis may have evicted one key of the two.
if tonumber(redis.call('HGET', entries, 'size') or 0) ~= redis.call('ZCARD', order) then
  redis.call('UNLINK', order, entries)
end

-- An empty score takes the member off the leaderboard.
local function put(member, version, score, name)
  local known = redis.call('HGET', entries, '@' .. member)
  if known and tonumber(string.match(known, '^%d+')) >= tonumber(version) then
    return
  end
  redis.call('HSET', entries, '@' .. member, version .. ' ' .. score .. ' ' .. name)
  if score == '' then
    redis.call('ZREM', order, member)
  else
    redis.call('ZADD', order, -tonumber(score), member)
  end
end

-- Ends every write. A past season leaves Redis after a week, and one without entries after a minute.
local function settle()
  local size = redis.call('ZCARD', order)
  redis.call('HSET', entries, 'size', size)
  local seconds = size > 0 and 7 * 86400 or 60
  redis.call('EXPIRE', order, seconds)
  redis.call('EXPIRE', entries, seconds)
end
