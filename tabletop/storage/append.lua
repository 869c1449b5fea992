#!lua
-- The one write to a log. The line above makes a full Redis refuse the script before it starts.
-- KEYS: the log, the counts of moves, the summaries, the outbox, the due set, the indexes to join,
--       the indexes to leave.
-- ARGV: the expected head ("" for a new log), the log's name, its index member, its due time,
--       its summary, its topics, who moved (each of the last four "" for none), how many indexes to
--       join, the channel, its audience, then an id and a record for each entry.
-- Records are never parsed here: Lua's JSON turns [] into {} and rounds large integers.
local log, moves, summaries, outbox, due = unpack(KEYS, 1, 5)
local head, name, member, due_at, summary, topics, mover, joining, channel, audience, first =
  unpack(ARGV, 1, 11)

local last = redis.call("XREVRANGE", log, "+", "-", "COUNT", 1)[1]
if (last and last[1] or "") ~= head then
  -- A client that lost the answer may send the very same write again.
  return #redis.call("XRANGE", log, first, first)
end

-- A script is not rolled back, so whatever could fail must fail before the first write.
for k = 5, #KEYS do
  redis.call("ZCARD", KEYS[k])
end
redis.call("HLEN", summaries)
if topics ~= "" then
  redis.call("XLEN", outbox)
end

for a = 11, #ARGV, 2 do
  redis.call("XADD", log, ARGV[a], "r", ARGV[a + 1])
end
if due_at == "" then
  redis.call("ZREM", due, name)
else
  redis.call("ZADD", due, due_at, name)
end
if summary == "" then
  redis.call("HDEL", summaries, name)
else
  redis.call("HSET", summaries, name, summary)
end
for k = 6, #KEYS do
  if k - 5 <= tonumber(joining) then
    redis.call("ZADD", KEYS[k], 0, member)
  else
    redis.call("ZREM", KEYS[k], member)
  end
end
for topic in string.gmatch(topics, "%S+") do
  local version = string.match(ARGV[#ARGV - 1], "%d+")
  redis.call("XADD", outbox, "*", "log", name, "version", version, "sort", topic)
end
if mover ~= "" then
  redis.pcall("HINCRBY", moves, mover, 1)
end
if head ~= "" or audience ~= "" then
  -- Of several entries the last is announced, and a listener that lacks the others reads them.
  local previous = first == ARGV[#ARGV - 1] and head or ARGV[#ARGV - 3]
  -- The commit is stored by now, so a right that was taken away must not make it look refused.
  local record = head == "" and "" or ARGV[#ARGV]
  redis.pcall("PUBLISH", channel, table.concat({ name, audience, previous, ARGV[#ARGV - 1], record }, " "))
end
return 1
