-- Notes where a node is, forgets those that are gone, and answers with the rest.
-- KEYS: nodes, addresses.  ARGV: node, entry.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function lives(node)
  local beat, alive = string.match(redis.call('HGET', KEYS[1], node) or '', '^(%d+) (%d+)$')
  return beat and now < beat + alive
end
if lives(ARGV[1]) then redis.call('HSETNX', KEYS[2], ARGV[1], ARGV[2]) end
for _, node in ipairs(redis.call('HKEYS', KEYS[2])) do
  if not lives(node) then redis.call('HDEL', KEYS[2], node) end
end
return redis.call('HGETALL', KEYS[2])
