#!lua
-- The one write to a log. The line above makes a full Redis refuse the script before it starts.
-- KEYS: the log, the counts of moves, the due set, the indexes to join, the indexes to leave.
-- ARGV: the expected head ("" for a new log), the table's id, its index member, its due time
--       ("" for none), how many indexes to join, the channel, who moved ("" if it is no move),
--       then an id and a record for each entry.
local log, moves, due = KEYS[1], KEYS[2], KEYS[3]
local head, id, member, due_at, joining, channel, mover, first = unpack(ARGV, 1, 8)

local last = redis.call("XREVRANGE", log, "+", "-", "COUNT", 1)[1]
if (last and last[1] or "") ~= head then
  -- A client that lost the answer may send the very same write again.
  return #redis.call("XRANGE", log, first, first)
end

-- A script is not rolled back, so whatever could fail must fail before the first write.
for k = 3, #KEYS do
  redis.call("ZCARD", KEYS[k])
end

for a = 8, #ARGV, 2 do
  redis.call("XADD", log, ARGV[a], "r", ARGV[a + 1])
end
if due_at == "" then
  redis.call("ZREM", due, id)
else
  redis.call("ZADD", due, due_at, id)
end
for k = 4, #KEYS do
  if k - 3 <= tonumber(joining) then
    redis.call("ZADD", KEYS[k], 0, member)
  else
    redis.call("ZREM", KEYS[k], member)
  end
end
if mover ~= "" then
  redis.pcall("HINCRBY", moves, mover, 1)
end
if head ~= "" and #ARGV == 9 then
  redis.call("PUBLISH", channel, table.concat({ id, head, first, ARGV[9] }, " "))
end
return 1
