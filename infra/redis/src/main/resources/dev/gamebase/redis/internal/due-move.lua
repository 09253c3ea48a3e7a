-- Moves or removes a room, unless its time has been changed since the caller read it.
local room, expected, at = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
if tonumber(redis.call('ZSCORE', index, room)) == expected then
  if at == 0 then
    redis.call('ZREM', index, room)
  else
    put(room, at)
  end
end
return {}
