#!lua flags=allow-oom
-- Put one record in the place of a whole log, unless the log has grown since it was read.
-- KEYS: the log, the count of deletions. ARGV: the head, then the new entry's id and its record.
local last = redis.call("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
if not last or last[1] ~= ARGV[1] then
  return 0
end
redis.call("INCR", KEYS[2])
redis.call("UNLINK", KEYS[1])
redis.call("XADD", KEYS[1], ARGV[2], "r", ARGV[3])
return 1
