-- Returns a member's pointer (the lobby's code, the claim, and whether it is busy), and renews its expiry.
local pointer = redis.call('HMGET', KEYS[1], 'code', 'claim', 'busyUntil')
if not pointer[1] then
  return {}
end
redis.call('PEXPIRE', KEYS[1], ARGV[1])
return { pointer[1], pointer[2], tonumber(pointer[3]) > now and 1 or 0 }
