#!lua
-- Compare a log's summary with what the log says, and mend it if asked.
-- KEYS: the log, the summaries. ARGV: the head that was read, "1" to mend, the log's name, its
--       right summary ("" for none). Returns 1 if it was wrong, or nil if the log has changed.
local last = redis.call("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
if (last and last[1] or "") ~= ARGV[1] then
  return nil
end
if (redis.call("HGET", KEYS[2], ARGV[3]) or "") == ARGV[4] then
  return 0
end
if ARGV[2] == "1" and ARGV[4] == "" then
  redis.call("HDEL", KEYS[2], ARGV[3])
elseif ARGV[2] == "1" then
  redis.call("HSET", KEYS[2], ARGV[3], ARGV[4])
end
return 1
