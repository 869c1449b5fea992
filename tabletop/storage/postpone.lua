#!lua
-- Move a table's due time, unless a commit has set it since the caller read the log.
-- KEYS: the log, the due set. ARGV: the head that was read, the table's id, the time ("" for never).
-- A key that is no stream has no head.
local last = redis.pcall("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
if (last and last[1] or "") ~= ARGV[1] then
  return 0
end
if ARGV[3] == "" then
  return redis.call("ZREM", KEYS[2], ARGV[2])
end
return redis.call("ZADD", KEYS[2], ARGV[3], ARGV[2])
