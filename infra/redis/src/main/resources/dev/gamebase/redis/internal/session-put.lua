-- Stores a connection's session, unless the connection has closed. With 'update' it only replaces one that exists.
local session, closed = KEYS[1], KEYS[2]
-- Deleting first also lets the script write when Redis is full, so that members can still reconnect.
local existed = redis.call('DEL', session) == 1
if not existed and (ARGV[3] == 'update' or redis.call('EXISTS', closed) == 1) then
  return { 0 }
end
redis.call('SET', session, ARGV[1], 'PX', ARGV[2])
return { 1 }
