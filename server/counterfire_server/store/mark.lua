-- Changes nothing, but is replicated. WAIT covers only what came before its connection's last
-- write, so without this it would confirm nothing that was read, or that an earlier try wrote.
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
