-- Gives up leases. A sleeper is filed under its deadline less the downtime so far.
-- KEYS: heads, due, asleep, nodes, downtime.  ARGV: node; then each match and its lease.
local _, down = downtime(KEYS[4], KEYS[5], ARGV[1])
for at = 2, #ARGV, 2 do
  local match = ARGV[at]
  local lease, writes = string.match(redis.call('HGET', KEYS[1], match) or '', '^(.*) (%d+)$')
  local due = redis.call('ZSCORE', KEYS[2], match)
  if due and lease == ARGV[at + 1] then
    redis.call('HSET', KEYS[1], match, ' ' .. writes)
    redis.call('ZADD', KEYS[3], due - down, match)
    redis.call('ZREM', KEYS[2], match)
  end
end
