-- How many replicas this primary should have: the most that it has had, less one that was promoted.
-- It is kept here so that a node which starts while the primary is cut off knows it too.
-- KEYS: the note.  ARGV: replicas online, replicas known of, replication id, the previous id.
local note = redis.call('GET', KEYS[1])
local id, count = string.match(note or '', '^(%x+) (%d+)$')
count = math.max(id == ARGV[4] and count - 1 or count or ARGV[2], ARGV[1])
local new = ARGV[3] .. ' ' .. count
if new ~= note and (note or count > 0) then redis.call('SET', KEYS[1], new) end
return count
