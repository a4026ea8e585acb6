-- Takes a match's lease and reads the match. Answers 0 if there is none, and 1 if it is leased.
-- KEYS: heads, rosters, states, due, log, chunks, nodes, asleep, downtime, stopped.
-- ARGV: match, lease.
local match, lease = ARGV[1], ARGV[2]
local head = redis.call('HGET', KEYS[1], match)
if not head then return 0 end
local owner, writes = string.match(head, '^([^: ]*).* (%d+)$')
local due = tonumber(redis.call('ZSCORE', owner == '' and KEYS[8] or KEYS[4], match))
local adopted = 0
if due then
  local claimer = string.match(lease, '^(.-):')
  local now, down = downtime(KEYS[7], KEYS[9], claimer)
  local outage = 0
  if owner == '' then
    outage = down
  elseif owner ~= claimer then
    adopted = 1
    local beat, alive = string.match(redis.call('HGET', KEYS[7], owner) or '', '^(%d+) (%d+)$')
    -- A claimer that has been silent itself must beat before it can tell who is dead.
    local own, lasts = string.match(redis.call('HGET', KEYS[7], claimer) or '', '^(%d+) (%d+)$')
    local known = own and math.min(now, own + lasts / 2) or now
    if beat and alive ~= '0' and known < beat + alive then return 1 end
    outage = math.max(now - (redis.call('HGET', KEYS[10], owner) or beat or now), 0)
  end
  due = due + outage
  redis.call('HSET', KEYS[1], match, lease .. ' ' .. writes)
  redis.call('ZADD', KEYS[4], due, match)
  redis.call('ZREM', KEYS[8], match)
end
return {
  tonumber(writes),
  due or false,
  redis.call('HGET', KEYS[2], match),
  redis.call('HGET', KEYS[3], match),
  redis.call('LRANGE', KEYS[5], 0, -1),
  redis.call('LLEN', KEYS[6]),
  redis.call('LINDEX', KEYS[6], -1),
  adopted,
}
