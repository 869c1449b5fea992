#!lua
-- Record that a sweeper is alive, and the outage if none has been for a while. Returns its length.
-- While no web process is alive nobody can move, so that is an outage too.
-- KEYS: the heartbeat, the outages, the web's heartbeat.
-- ARGV: the longest gap that is no outage; how long to keep one.
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last = tonumber(redis.call("GET", KEYS[1])) or now
local web = tonumber(redis.call("GET", KEYS[3])) or now
if now - web > tonumber(ARGV[1]) then
  -- The outage began when the web was last heard of, unless it has been recorded since.
  local latest = redis.call("ZRANGE", KEYS[2], -1, -1, "WITHSCORES")[2]
  redis.call("SET", KEYS[1], string.format("%d", math.max(math.min(last, web), tonumber(latest) or 0)))
  return 0
end
redis.call("SET", KEYS[1], string.format("%d", now))
if now - last <= tonumber(ARGV[1]) then
  return 0
end
redis.call("ZREMRANGEBYSCORE", KEYS[2], "-inf", string.format("%d", last - ARGV[2]))
redis.call("ZADD", KEYS[2], string.format("%d", now), string.format("%d", last))
return now - last
