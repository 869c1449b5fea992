#!lua flags=allow-oom
-- SET for one of the host's decisions, which a full store must record too. Returns the old value.
-- KEYS: the key. ARGV: the value, then any of SET's options.
return redis.call("SET", KEYS[1], ARGV[1], "GET", unpack(ARGV, 2))
