#!lua
-- Compare a log's summary and its place in the indexes with what it says, and mend them if asked.
-- KEYS: the log, the summaries, then sorted sets. ARGV: the head that was read, "1" to mend, the
--       log's name, its right summary ("" for none), then for each set: a member, its right score
--       ("" if it does not belong) and the highest score that will do.
-- Returns the places of the wrong sets from 1, and 0 for the summary; nil if the log has changed.
local head, mend, name, summary = ARGV[1], ARGV[2] == "1", ARGV[3], ARGV[4]
local last = redis.call("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
if (last and last[1] or "") ~= head then
  return nil
end
local wrong = {}
local function fault(place, ...)
  table.insert(wrong, place)
  if mend then
    redis.call(...)
  end
end
for n = 1, #KEYS - 2 do
  local key, member, right, highest = KEYS[n + 2], unpack(ARGV, 3 * n + 2, 3 * n + 4)
  local score = tonumber(redis.call("ZSCORE", key, member))
  if right == "" and score then
    fault(n, "ZREM", key, member)
  elseif right ~= "" and (not score or score > tonumber(highest)) then
    fault(n, "ZADD", key, right, member)
  end
end
local stored = redis.call("HGET", KEYS[2], name)
if summary == "" and stored then
  fault(0, "HDEL", KEYS[2], name)
elseif summary ~= "" and stored ~= summary then
  fault(0, "HSET", KEYS[2], name, summary)
end
return wrong
