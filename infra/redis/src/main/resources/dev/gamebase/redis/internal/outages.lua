-- Returns the latest outages as pairs of times. With 'beat' it first notes that a server is taking connections.
local lastBeat, outages = KEYS[1], KEYS[2]
local shortest, HOUR, KEPT = tonumber(ARGV[2]), 3600000, 16

-- The last beat expires, so a deployment that no longer has such a server is not taken for one that is down.
local silentSince = tonumber(redis.call('GET', lastBeat))
local down = silentSince and now - silentSince >= shortest
local found = redis.call('LRANGE', outages, 0, -1)
if ARGV[1] == 'beat' then
  -- Deleting first lets the script write when Redis is full.
  redis.call('DEL', lastBeat)
  redis.call('SET', lastBeat, now, 'PX', HOUR)
  if down then
    redis.call('RPUSH', outages, silentSince, now)
    redis.call('LTRIM', outages, -2 * KEPT, -1)
    redis.call('PEXPIRE', outages, HOUR)
  end
end
if down then
  table.insert(found, silentSince)
  table.insert(found, now)
end
return found
