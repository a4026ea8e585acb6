-- Notes that a node is alive, and any outage that this ends. Answers 1 if another is gone.
-- KEYS: nodes, downtime, stopped.  ARGV: node, its lease, for how long its clocks have stood.
-- `store/liveness.py` has the same rules.
local node, lease, stopped = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local now, down = downtime(KEYS[1], KEYS[2], node)
local rows, last = {}, 0
local flat = redis.call('HGETALL', KEYS[1])
for at = 1, #flat, 2 do
  local beat, alive = string.match(flat[at + 1], '^(%d+) (%d+)$')
  rows[flat[at]] = {tonumber(beat), tonumber(alive)}
  last = math.max(last, tonumber(beat))
end
redis.call('HSET', KEYS[1], node, string.format('%d %d', lease > 0 and now or now - stopped, lease))
if lease > 0 and stopped > 0 then -- beats can get through where commits do not
  redis.call('HSET', KEYS[3], node, string.format('%d', now - stopped))
else
  redis.call('HDEL', KEYS[3], node)
end
if down ~= tonumber(redis.call('GET', KEYS[2]) or 0) then
  redis.call('SET', KEYS[2], string.format('%d', down))
end
if lease == 0 then return 0 end

local silence, gone = now - last, 0
for other, row in pairs(rows) do
  local beat, alive = row[1], row[2]
  if other ~= node then
    if silence > lease / 2 and alive > 0 and beat + alive > last then
      local longer = alive + silence + math.min(silence, lease) / 2
      if not rows[node] then longer = math.min(longer, now - beat + lease / 4) end
      alive = math.max(alive, math.floor(longer))
      redis.call('HSET', KEYS[1], other, string.format('%d %d', beat, alive))
    end
    if alive == 0 or now >= beat + alive + lease / 4 then gone = 1 end
  end
end
return gone
