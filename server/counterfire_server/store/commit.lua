-- Stores writes to different matches of one shard, and answers with the numbers of those refused.
-- KEYS: heads, due; then each write's log and, if it counts chunks, their list and its hashes.
-- ARGV: a row for each write, as msgpack; then each one's chunks, hashes' entries and records.
-- Those are not packed, because Lua reads every byte of a string each time that it makes one.
-- A row: match, the head before and after, deadline, and the counts of records, chunks and hashes.
-- The deadline is false if it stands and empty if there is none. Most rows lack the last two counts.
local call, unpack, KEYS, ARGV = redis.call, unpack, KEYS, ARGV
local rows, matches = cmsgpack.unpack(ARGV[1]), {}
for i = 1, #rows do matches[i] = rows[i][1] end

local found, heads, refused = call('HMGET', KEYS[1], unpack(matches)), {}, {}
for i = 1, #rows do
  local row, head = rows[i], found[i] or ''
  found[i] = head == row[2]
  if found[i] then
    heads[#heads + 1] = row[1]
    heads[#heads + 1] = row[3]
  elseif head ~= row[3] then
    refused[#refused + 1] = i
  end
end
if #heads == 0 then return refused end
-- A full Redis refuses only a script's first write, so this one goes first.
call('HSET', KEYS[1], unpack(heads))

local function push(list, first, count)
  local last = first + count - 1
  for from = first, last, 1000 do -- Lua unpacks only so many at once
    call('RPUSH', list, unpack(ARGV, from, math.min(from + 999, last)))
  end
end

local dues, key, at = {}, 3, 2
for i = 1, #rows do
  local match, _, _, due, records, chunks, hashes = unpack(rows[i])
  local log = KEYS[key]
  if chunks then
    if found[i] then
      push(KEYS[key + 1], at, chunks)
      if chunks > 0 then call('DEL', log) end
      for n = 1, hashes do call('HSET', KEYS[key + 1 + n], match, ARGV[at + chunks + n - 1]) end
    end
    key, at = key + 1 + hashes, at + chunks + hashes
  end
  if found[i] then
    if records == 1 then call('RPUSH', log, ARGV[at]) else push(log, at, records) end
    if due == '' then
      call('ZREM', KEYS[2], match)
    elseif due then
      dues[#dues + 1] = due
      dues[#dues + 1] = match
    end
  end
  key, at = key + 1, at + records
end
if #dues > 0 then call('ZADD', KEYS[2], unpack(dues)) end
return refused
