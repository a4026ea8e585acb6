-- Takes a match's lease and reads the match. Answers 0 if there is none, and 1 if it is leased.
-- KEYS: heads, rosters, states, due, log, chunks, nodes.  ARGV: match, lease.
local match, lease = ARGV[1], ARGV[2]
local head = redis.call('HGET', KEYS[1], match)
if not head then return 0 end
local owner, writes = string.match(head, '^(.-):.- (%d+)$')
local due = tonumber(redis.call('ZSCORE', KEYS[4], match))
if due then
  local outage = 0
  if owner ~= string.match(lease, '^(.-):') then
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    local beat, alive = string.match(redis.call('HGET', KEYS[7], owner) or '', '^(%d+) (%d+)$')
    if beat and now < beat + alive then return 1 end
    outage = beat and now - beat or 0
  end
  due = due + outage
  redis.call('HSET', KEYS[1], match, lease .. ' ' .. writes)
  redis.call('ZADD', KEYS[4], due, match)
end
return {
  tonumber(writes),
  due or false,
  redis.call('HGET', KEYS[2], match),
  redis.call('HGET', KEYS[3], match),
  redis.call('LRANGE', KEYS[5], 0, -1),
  redis.call('LLEN', KEYS[6]),
  redis.call('LINDEX', KEYS[6], -1),
}
