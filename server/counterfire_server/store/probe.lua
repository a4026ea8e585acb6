#!lua
-- Does nothing. A full Redis refuses any script with that first line. KEYS: one of the shard's.
return 1
