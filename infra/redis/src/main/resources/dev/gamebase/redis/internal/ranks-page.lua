-- Returns whether more rows follow, then each row's member, rank and entry. Returns nothing if the index is not usable.
local mode, member, score, limit = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
if redis.call('HEXISTS', entries, 'copiedAt') == 0 then
  return {}
end
local size = redis.call('ZCARD', order)
local from = 0
if mode == 'around' then
  local own = redis.call('ZRANK', order, member)
  if not own then
    return { 0 }
  end
  from = math.max(0, math.min(own - math.floor(limit / 2), size - limit))
elseif mode == 'after' then
  -- A marker that sorts just behind the place finds it even if its member has moved. No member id holds that byte.
  local marker = member .. '\1'
  redis.call('ZADD', order, -score, marker)
  from = redis.call('ZRANK', order, marker)
  redis.call('ZREM', order, marker)
end
local page = { from + limit < size and 1 or 0 }
local rows = redis.call('ZRANGE', order, from, from + limit - 1, 'WITHSCORES')
local rank
for i = 1, #rows, 2 do
  if i == 1 then
    rank = redis.call('ZCOUNT', order, '-inf', '(' .. rows[2]) + 1
  elseif rows[i + 1] ~= rows[i - 1] then
    rank = from + (i + 1) / 2
  end
  table.insert(page, rows[i])
  table.insert(page, rank)
  table.insert(page, redis.call('HGET', entries, '@' .. rows[i]))
end
return page
