-- Does what commit.lua does for a routine commit, with half as many commands, and returns the time in microseconds.
-- If anything is out of the ordinary, it changes nothing and returns no time, and the caller runs commit.lua.
local meta, inbox, journal = KEYS[1], KEYS[2], KEYS[3]
local token, version, leaseMillis, pass, FIRST_FIELD = ARGV[1], ARGV[2], ARGV[3], ARGV[4], 5
-- This is room.lua's.
local LIVE_TTL = 172800000

local room = redis.call('HMGET', meta, 'state', 'token', 'version', 'standbyUntil')
if room[1] ~= 'awake' or room[2] ~= token or room[3] ~= version or tonumber(room[4]) > now
    or redis.call('XLEN', inbox) > 0 then
  return {}
end
-- A Redis that is full refuses a script's first write, and only commit.lua gets past that.
if type(redis.pcall('HSET', meta, 'leaseUntil', now + leaseMillis, unpack(ARGV, FIRST_FIELD))) == 'table' then
  return {}
end
if pass ~= '' and redis.call('RPUSH', journal, pass) == 1 then
  redis.call('PEXPIRE', journal, LIVE_TTL)
end
return { clock[1] * 1000000 + clock[2] }
