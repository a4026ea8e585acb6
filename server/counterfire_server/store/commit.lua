-- Stores one shard's writes, and answers 1 or 0 for each.
-- KEYS: heads, rosters, states, due, cards; then a log and a chunk list for each write.
-- ARGV: the writes' small fields as msgpack; then each one's roster, state, chunks, records, card.
-- Those are not packed, because Lua reads every byte of a string each time that it makes one.
local heads, rosters, states, due, cards = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]

local function push(list, first, last)
  for from = first, last, 1000 do -- Lua unpacks only so many at once
    redis.call('RPUSH', list, unpack(ARGV, from, math.min(from + 999, last)))
  end
end

local answers = {}
local at = 2
for i, write in ipairs(cmsgpack.unpack(ARGV[1])) do
  local match, before, after, when, chunks, records, has_card = unpack(write)
  local roster, state, first_record = ARGV[at], ARGV[at + 1], at + 2 + chunks
  local head = redis.call('HGET', heads, match) or ''
  if head == before then
    local log = KEYS[4 + 2 * i]
    -- A full Redis refuses only a script's first write, so this one goes first.
    redis.call('HSET', heads, match, after)
    if roster ~= '' then redis.call('HSET', rosters, match, roster) end
    if state ~= '' then redis.call('HSET', states, match, state) end
    if chunks > 0 then
      push(KEYS[5 + 2 * i], at + 2, first_record - 1)
      redis.call('DEL', log)
    end
    push(log, first_record, first_record + records - 1)
    if has_card then redis.call('HSET', cards, match, ARGV[first_record + records]) end
    if when ~= '' then redis.call('ZADD', due, when, match) else redis.call('ZREM', due, match) end
  end
  answers[i] = (head == before or head == after) and 1 or 0
  at = first_record + records + (has_card and 1 or 0)
end
return answers
