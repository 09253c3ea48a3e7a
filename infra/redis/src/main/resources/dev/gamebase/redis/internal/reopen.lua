-- Frees the id of a room that has ended or was lost. The epoch stays, so that an earlier actor is still fenced.
if room.state == 'ended' or room.state == 'lost' then
  redis.call('DEL', meta)
  redis.call('HSET', meta, 'epoch', room.epoch)
  redis.call('PEXPIRE', meta, ENDED_TTL)
end
return {}
