-- Extends the lease of an actor that is busy with its room. Unlike a commit, it leaves the count of deaths alone.
local token, leaseMillis = ARGV[2], tonumber(ARGV[3])

if room.state == 'awake' and room.token == token and room.leaseUntil < now + leaseMillis then
  redis.call('HSET', meta, 'leaseUntil', now + leaseMillis)
end
return {}
