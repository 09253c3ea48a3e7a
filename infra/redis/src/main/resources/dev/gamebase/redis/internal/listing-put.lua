-- Adds or updates a lobby in the listing. Reservations are kept, except those of members who are now seated.
local code, game, description, players, free, seated, barred = unpack(ARGV)
local entry = load(code) or { reserved = {} }
for member in pairs(entry.reserved) do
  if string.find(seated, member, 1, true) then
    entry.reserved[member] = nil
  end
end
entry.game, entry.players, entry.free, entry.barred = game, tonumber(players), tonumber(free), barred
entry.opened, entry.expiresAt = true, now + lifetime
redis.call('HSET', shown, code, description)
store(code, entry)
return {}
