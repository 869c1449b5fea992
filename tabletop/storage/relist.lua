#!lua
-- Compare a table's place in the indexes with what its log says, and mend it if asked.
-- KEYS: the log, then sorted sets. ARGV: the head that was read, "1" to mend, then for each set:
--       a member, its right score ("" if it does not belong) and the highest score that will do.
-- Returns the places of the wrong ones, counted from 1, or nil if the log has changed.
local last = redis.call("XREVRANGE", KEYS[1], "+", "-", "COUNT", 1)[1]
if (last and last[1] or "") ~= ARGV[1] then
  return nil
end
local wrong = {}
for n = 1, #KEYS - 1 do
  local key, member, right, highest = KEYS[n + 1], unpack(ARGV, 3 * n, 3 * n + 2)
  local score = tonumber(redis.call("ZSCORE", key, member))
  if right == "" and score then
    table.insert(wrong, n)
    if ARGV[2] == "1" then
      redis.call("ZREM", key, member)
    end
  elseif right ~= "" and (not score or score > tonumber(highest)) then
    table.insert(wrong, n)
    if ARGV[2] == "1" then
      redis.call("ZADD", key, right, member)
    end
  end
end
return wrong
