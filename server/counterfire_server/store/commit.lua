-- Stores one shard's writes, and answers 1 or 0 for each.
-- KEYS: heads, rosters, states, due; then a log and a chunk list for each write.
-- ARGV: the writes as msgpack; then each one's state, which is large and so is not packed.
local heads, rosters, states, due = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local answers = {}
for i, write in ipairs(cmsgpack.unpack(ARGV[1])) do
  local match, before, after, when, records, chunks, roster = unpack(write)
  local head = redis.call('HGET', heads, match) or ''
  if head == before then
    local log = KEYS[3 + 2 * i]
    -- A full Redis refuses only a script's first write, so this one goes first.
    redis.call('HSET', heads, match, after)
    if roster ~= '' then redis.call('HSET', rosters, match, roster) end
    if ARGV[1 + i] ~= '' then redis.call('HSET', states, match, ARGV[1 + i]) end
    if #chunks > 0 then
      redis.call('RPUSH', KEYS[4 + 2 * i], unpack(chunks))
      redis.call('DEL', log)
    end
    for first = 1, #records, 1000 do -- Lua unpacks only so many at once
      redis.call('RPUSH', log, unpack(records, first, math.min(first + 999, #records)))
    end
    if when ~= '' then redis.call('ZADD', due, when, match) else redis.call('ZREM', due, match) end
  end
  answers[i] = (head == before or head == after) and 1 or 0
end
return answers
