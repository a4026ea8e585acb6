-- Changes the ledger if it holds what is expected, and answers 1; or else 0.
-- KEYS: entries, order.  ARGV: how many are expected; those, then the changes, as key and value.
-- An empty value stands for no entry.
local last_expected = 1 + 2 * ARGV[1]
for at = 2, last_expected, 2 do
  if (redis.call('HGET', KEYS[1], ARGV[at]) or '') ~= ARGV[at + 1] then return 0 end
end
for at = last_expected + 1, #ARGV, 2 do
  if ARGV[at + 1] == '' then
    redis.call('HDEL', KEYS[1], ARGV[at])
    redis.call('ZREM', KEYS[2], ARGV[at])
  else
    redis.call('HSET', KEYS[1], ARGV[at], ARGV[at + 1])
    redis.call('ZADD', KEYS[2], 0, ARGV[at])
  end
end
return 1
