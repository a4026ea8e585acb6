-- Notes where a node is, forgets those that are gone, and answers with the rest.
-- KEYS: nodes, addresses.  ARGV: node, entry.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function pulse(node)
  return string.match(redis.call('HGET', KEYS[1], node) or '', '^(%d+) (%d+)$')
end
local function lives(node, at)
  local beat, alive = pulse(node)
  return beat and alive ~= '0' and at < beat + alive
end
if lives(ARGV[1], now) then redis.call('HSETNX', KEYS[2], ARGV[1], ARGV[2]) end
-- As in a claim, or the first call after an outage would cut every relay.
local own, lasts = pulse(ARGV[1])
local known = own and math.min(now, own + lasts / 2) or now
for _, node in ipairs(redis.call('HKEYS', KEYS[2])) do
  if not lives(node, known) then redis.call('HDEL', KEYS[2], node) end
end
return redis.call('HGETALL', KEYS[2])
