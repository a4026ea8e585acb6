-- Deletes a match, if it is over.
-- KEYS: due, heads, rosters, states, cards, log, chunks, asleep.  ARGV: match.
if redis.call('ZSCORE', KEYS[1], ARGV[1]) or redis.call('ZSCORE', KEYS[8], ARGV[1]) then return end
for hash = 2, 5 do redis.call('HDEL', KEYS[hash], ARGV[1]) end
redis.call('DEL', KEYS[6], KEYS[7])
