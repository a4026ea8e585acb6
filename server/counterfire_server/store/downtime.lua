-- Goes before each script that calls it. The time on Redis's own clock, and how long the shard has
-- had no live node in all: the `total` that beats have noted, and any outage that has yet to end.
local function downtime(nodes, total, asker)
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  local noted = tonumber(redis.call('GET', total) or 0)
  local own_beat, own_alive = string.match(redis.call('HGET', nodes, asker) or '', '^(%d+) (%d+)$')
  if own_beat and now < own_beat + own_alive then return now, noted end
  local last = nil
  for _, node in ipairs(redis.call('HVALS', nodes)) do
    local beat, alive = string.match(node, '^(%d+) (%d+)$')
    if now < beat + alive then return now, noted end
    last = math.max(last or 0, tonumber(beat))
  end
  return now, noted + math.max(now - (last or now), 0)
end
