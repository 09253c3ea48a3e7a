-- Adds a page of durable entries, if it is the page that the copying waits for. An empty next cursor completes it.
local id, cursor = unpack(redis.call('HMGET', entries, 'copying', 'cursor'))
if id ~= ARGV[1] or cursor ~= ARGV[2] then
  return {}
end
for i = 4, #ARGV, 4 do
  put(unpack(ARGV, i, i + 3))
end
if ARGV[3] == '' then
  redis.call('HDEL', entries, 'copying', 'cursor')
  redis.call('HSET', entries, 'copiedAt', string.format('%d', now))
else
  redis.call('HSET', entries, 'cursor', ARGV[3])
end
settle()
return {}
