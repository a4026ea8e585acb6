-- Answers the live nodes, and the awake matches of any other. Forgets dead nodes that hold none.
-- KEYS: heads, due, nodes, stopped.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local live, is_live, spent = {}, {}, {}
local flat = redis.call('HGETALL', KEYS[3])
for at = 1, #flat, 2 do
  local beat, alive = string.match(flat[at + 1], '^(%d+) (%d+)$')
  if now < beat + alive then
    live[#live + 1] = flat[at]
    is_live[flat[at]] = true
  else
    spent[flat[at]] = true
  end
end
if #live == 0 then return {{}, {}} end -- the last beat is where the downtime starts

local orphans = {}
for _, match in ipairs(redis.call('ZRANGE', KEYS[2], 0, -1)) do
  local owner = string.match(redis.call('HGET', KEYS[1], match), '^[^: ]*')
  if not is_live[owner] then
    orphans[#orphans + 1] = match
    spent[owner] = nil
  end
end
for node in pairs(spent) do
  redis.call('HDEL', KEYS[3], node)
  redis.call('HDEL', KEYS[4], node)
end
return {live, orphans}
