#!lua flags=allow-oom
-- Delete a log, unless it has grown since it was read. This is how a full Redis is relieved.
-- KEYS: the log, the summaries, the due set, the count of deletions, its indexes.
-- ARGV: the head, its name, its index member.
local last = redis.call("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
if not last or last[1] ~= ARGV[1] then
  return 0
end
redis.call("INCR", KEYS[4])
redis.call("HDEL", KEYS[2], ARGV[2])
redis.call("ZREM", KEYS[3], ARGV[2])
for k = 5, #KEYS do
  redis.call("ZREM", KEYS[k], ARGV[3])
end
return redis.call("UNLINK", KEYS[1])
