-- Sets now, in milliseconds. All rooms use Redis's time, so the clocks of the actors do not matter.
local clock = redis.pcall('TIME')
if clock.err then
  -- ElastiCache Serverless is reported to refuse TIME in scripts. A key's expiry time minus its remaining life also
  -- gives the time, so a temporary key is made if there is none.
  local temporary = redis.call('SET', KEYS[1], '', 'NX', 'PX', 1000)
  local millis = redis.call('PEXPIRETIME', KEYS[1]) - redis.call('PTTL', KEYS[1])
  if temporary then
    redis.call('DEL', KEYS[1])
  end
  clock = { math.floor(millis / 1000), millis % 1000 * 1000 }
end
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
