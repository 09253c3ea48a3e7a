-- Stores one member's entry.
put(unpack(ARGV))
settle()
return {}
