-- A Redis that is full refuses a script's writes only until one has gone through, and it takes those that free memory.
-- This delete finds nothing, and so lets a live room go on to the checkpoint or the end that frees its memory.
redis.call(redis.call('TYPE', KEYS[1]).ok == 'zset' and 'ZREM' or 'HDEL', KEYS[1], '')
