-- The node that holds a match's lease, if it is alive and the match is not over.
-- KEYS: heads, due, nodes.  ARGV: match.
local owner = string.match(redis.call('HGET', KEYS[1], ARGV[1]) or '', '^([^: ]+):')
if not owner or not redis.call('ZSCORE', KEYS[2], ARGV[1]) then return false end
local beat, alive = string.match(redis.call('HGET', KEYS[3], owner) or '', '^(%d+) (%d+)$')
local time = redis.call('TIME')
return beat and time[1] * 1000 + math.floor(time[2] / 1000) < beat + alive and owner or false
