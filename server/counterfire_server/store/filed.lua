-- Takes a card out of its shard's outbox, but not a newer one.  KEYS: cards.  ARGV: match, card.
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then redis.call('HDEL', KEYS[1], ARGV[1]) end
