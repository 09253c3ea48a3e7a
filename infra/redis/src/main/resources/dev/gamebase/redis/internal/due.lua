-- Every script of the index of due rooms begins with this file. The index expires later than any room in it.
local index = KEYS[1]

local function put(room, at)
  redis.call('ZADD', index, at, room)
  redis.call('PEXPIRE', index, 259200000)
end
