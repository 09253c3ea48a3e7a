-- Creates a sleeping room, unless its id is taken.
local members = KEYS[4]
local call, start, dueIn = ARGV[2], ARGV[3], tonumber(ARGV[4])

if room.state then
  return { redis.call('HGET', meta, 'createdBy') == call and 1 or 0 }
end
-- This write comes first, so that a Redis that is full refuses the room.
redis.call('HSET', meta, 'format', 1, 'state', 'asleep', 'start', start, 'createdAt', now, 'createdBy', call,
  'due', now + dueIn, 'pending', dueIn == 0 and 1 or 0)
redis.call('DEL', inbox, seen, members)
for i = 5, #ARGV do
  redis.call('HSET', members, ARGV[i], 1)
end
-- An empty stream keeps its key, so the inbox is created here with its expiry, and no append has to set one.
redis.call('XADD', inbox, 'MAXLEN', 0, '*', 't', now, 'e', '')
keepAlive(4)
return { 1 }
