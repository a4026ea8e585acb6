-- Reads a run of the ledger's keys and values.  KEYS: entries, order.  ARGV: from, to, limit.
local found = {}
for i, key in ipairs(redis.call('ZRANGEBYLEX', KEYS[2], ARGV[1], ARGV[2], 'LIMIT', 0, ARGV[3])) do
  found[i] = {key, redis.call('HGET', KEYS[1], key)}
end
return found
