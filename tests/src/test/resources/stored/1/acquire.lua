-- The script with which an actor of 0.1.0 takes a room.
-- Redis's time is the only clock that rooms know.
local clock = redis.pcall('TIME')
if clock.err then
  -- ElastiCache Serverless is reported to refuse TIME in scripts. A key's expiry, less what is left of it, is the same.
  local borrowed = redis.call('SET', KEYS[1], '', 'NX', 'PX', 1000)
  local millis = redis.call('PEXPIRETIME', KEYS[1]) - redis.call('PTTL', KEYS[1])
  if borrowed then
    redis.call('DEL', KEYS[1])
  end
  clock = { math.floor(millis / 1000), millis % 1000 * 1000 }
end
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
-- What every script of a room begins with. docs/guarantees.md describes the keys and the fields.
local meta, inbox, seen = KEYS[1], KEYS[2], KEYS[3]
local heartbeat = tonumber(ARGV[1])

local LIVE_TTL, ENDED_TTL = 172800000, 86400000
-- How long an actor counts as being on its way, and how late a timer is before the sweep steps in.
local SUMMON_MILLIS, OVERDUE_MILLIS = 2000, 2000

local f = redis.call('HMGET', meta, 'state', 'closed', 'leaseUntil', 'summonedUntil', 'pending', 'suspected', 'code',
  'token', 'epoch', 'version', 'due', 'standbyUntil')
local room = {
  state = f[1], closed = f[2], leaseUntil = tonumber(f[3]) or 0, summonedUntil = tonumber(f[4]) or 0,
  pending = f[5] == '1', suspected = tonumber(f[6]) or 0, code = f[7], token = f[8], epoch = tonumber(f[9]) or 0,
  version = tonumber(f[10]) or 0, due = tonumber(f[11]) or 0, standbyUntil = tonumber(f[12]) or 0,
}
local lost = not room.state or room.state == 'lost'
local running = room.state == 'awake' and room.leaseUntil > now

local function append(event)
  redis.call('XADD', inbox, '*', 't', now, 'e', event)
end

local function markPending()
  if room.state == 'asleep' and not room.pending then
    room.pending = true
    redis.call('HSET', meta, 'pending', 1)
  end
end

-- The answer to a route or the sweep. Of the callers that find an actor missing, one is told to wake it.
local function reply(verdict, accepted, retryAfter, checkAt)
  local needed = (room.state == 'awake' and not running) or (room.state == 'asleep' and room.pending)
  local summon = needed and room.summonedUntil <= now
  if summon then
    redis.call('HSET', meta, 'summonedUntil', now + SUMMON_MILLIS)
  end
  return { verdict, accepted or 0, retryAfter or 0, summon and 1 or 0, room.state == 'awake' and room.code or '', now,
    checkAt or 0 }
end

-- Queues a 'silent' event for reliable connections that missed six heartbeats, and returns when to look again.
-- After four, a connection is only suspected: Redis is evidently up now, so an outage cannot be why it misses two more.
local function findSilent()
  if room.suspected > 0 then
    if now < room.suspected + 2 * heartbeat then
      return room.suspected + 2 * heartbeat
    end
    for _, connection in ipairs(redis.call('ZRANGEBYSCORE', seen, '-inf', room.suspected - 4 * heartbeat)) do
      redis.call('ZREM', seen, connection)
      append('{"e":"silent","connection":' .. cjson.encode(connection) .. '}')
      markPending()
    end
    redis.call('HSET', meta, 'suspected', 0)
  end
  local oldest = tonumber(redis.call('ZRANGE', seen, 0, 0, 'WITHSCORES')[2])
  if not oldest then
    return math.huge
  elseif oldest + 4 * heartbeat > now then
    return oldest + 4 * heartbeat
  end
  redis.call('HSET', meta, 'suspected', now)
  return now + 2 * heartbeat
end

local function head(batch)
  return clock[1] * 1000000 + clock[2], redis.call('XRANGE', inbox, '-', '+', 'COUNT', batch)
end

local function keepAlive(count)
  for i = 1, count do
    redis.call('PEXPIRE', KEYS[i], LIVE_TTL)
  end
end
-- Takes the lease if no live actor has it, and returns the room.
local checkpoint, journal = KEYS[4], KEYS[5]
local token, code, succeeds, anyJournal = ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5] == 'true'
local leaseMillis, batch = tonumber(ARGV[6]), ARGV[7]

if lost or room.state == 'ended' then
  return { 'GONE' }
end
if room.token ~= token then
  if running then
    local standing = room.standbyUntil > now
    if room.epoch ~= succeeds or (standing and redis.call('HGET', meta, 'successor') ~= token) then
      return { 'BUSY' }
    end
    redis.call('HSET', meta, 'successor', token, 'standbyUntil', now + 1000)
    if not standing then
      append('{"e":"nudge"}')
    end
    return { 'STAND_BY' }
  end
  if not anyJournal and room.code ~= code and redis.call('EXISTS', journal) == 1 then
    return { 'OTHER_CODE', room.code }
  end
  if room.state == 'awake' then
    redis.call('HINCRBY', meta, 'deaths', 1)
  end
end
-- The token is already this one after a hand-off, and the holder too when a lost reply is asked for again.
if redis.call('HGET', meta, 'holder') ~= token then
  room.epoch = room.epoch + 1
end
-- The first lease is longer, since a cold actor has to load its classes and replay the journal.
redis.call('HSET', meta, 'state', 'awake', 'token', token, 'holder', token, 'epoch', room.epoch, 'code', code,
  'leaseUntil', now + 2 * leaseMillis, 'summonedUntil', 0, 'standbyUntil', 0, 'pending', 0)
keepAlive(9)

local s = redis.call('HMGET', meta, 'start', 'createdAt', 'seq', 'sent', 'deaths', 'chain', 'wakeAt')
return { 'GRANTED', room.epoch, room.version, s[1], s[2], redis.call('GET', checkpoint) or '',
  redis.call('LRANGE', journal, 0, -1), s[3] or 0, s[4] or 0, s[5] or 0, s[6] or 0, s[7] or 0, head(batch) }
