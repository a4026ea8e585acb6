-- The first sleepers that are due by a time.  KEYS: asleep, nodes, downtime.  ARGV: node, time, most.
local _, down = downtime(KEYS[2], KEYS[3], ARGV[1])
return redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[2] - down, 'LIMIT', 0, ARGV[3])
