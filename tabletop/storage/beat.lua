#!lua
-- Record that a sweeper is alive, and the outage if none has been for a while. Returns its length.
-- KEYS: the heartbeat, the outages. ARGV: the longest gap that is no outage; how long to keep one.
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last = tonumber(redis.call("GET", KEYS[1])) or now
redis.call("SET", KEYS[1], string.format("%d", now))
if now - last <= tonumber(ARGV[1]) then
  return 0
end
redis.call("ZREMRANGEBYSCORE", KEYS[2], "-inf", string.format("%d", last - ARGV[2]))
redis.call("ZADD", KEYS[2], string.format("%d", now), string.format("%d", last))
return now - last
