-- Removes a connection's session and returns it. The marker tells a late message that Redis has not lost the session,
-- and gives a repeat of this call the same answer.
local session, closed = KEYS[1], KEYS[2]
local last = redis.call('GET', session) or redis.call('GET', closed) or ''
if redis.call('DEL', session) == 1 then
  redis.call('SET', closed, last, 'PX', ARGV[1])
end
return { last }
