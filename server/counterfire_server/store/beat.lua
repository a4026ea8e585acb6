-- Notes, on Redis's own clock, that a node is alive.  KEYS: nodes.  ARGV: node, milliseconds.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('HSET', KEYS[1], ARGV[1], string.format('%d %d', now, ARGV[2]))
