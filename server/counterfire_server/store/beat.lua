-- Notes that a node is alive, and any outage that this ends.
-- KEYS: nodes, downtime.  ARGV: node, milliseconds.
local now, down = downtime(KEYS[1], KEYS[2], ARGV[1])
redis.call('HSET', KEYS[1], ARGV[1], string.format('%d %d', now, ARGV[2]))
if down ~= tonumber(redis.call('GET', KEYS[2]) or 0) then
  redis.call('SET', KEYS[2], string.format('%d', down))
end
