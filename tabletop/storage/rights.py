"""What Redis's access control must allow, checked at the start and not in the middle of a move."""

import json
from collections.abc import Sequence
from typing import Any

from .connection import StorageError, primaries

LEAST = (
    "~tabletop:* ~rq:* &tabletop:* "
    "+@read +@write +@connection +@transaction +@scripting +@pubsub -@dangerous +info +time "
    "+config|get"
)
"""The rules of an ACL user that can run a server."""

_COMMANDS = (
    "get K, set K 1, del K, unlink K, exists K, type K, expire K 1, incrby K 1, scan 0, "
    "xadd K * a b, xrange K - +, xrevrange K + -, xlen K, xtrim K MINID 0, xack K g 0, "
    "xgroup create K g 0, xreadgroup GROUP g c STREAMS K >, xautoclaim K g c 0 0, xpending K g, "
    "zadd K 0 a, zrem K a, zcard K, zrange K 0 0, zrangebyscore K 0 0, zrevrangebylex K + -, "
    "zremrangebyscore K 0 0, hset K a b, hget K a, hgetall K, hdel K a, hlen K, hincrby K a 1, "
    "rpush K a, lpos K a, lrem K 0 a, blpop K 0, sadd K a, srem K a, smembers K, "
    "multi, exec, watch K, evalsha a 0, script load a, ping, time, wait 0 0"
)
"""K stands for a key. Each has as many arguments as Redis insists on."""
_SCRIPT = """#!lua flags=no-writes
local refused = {}
for index, command in ipairs(cjson.decode(ARGV[1])) do
  if not redis.acl_check_cmd(unpack(command)) then table.insert(refused, index - 1) end
end
return refused"""


def require_rights(client: Any, keys: Sequence[str], channel: str | None = None) -> None:
    """Refuse a user that may not use such keys and that channel, naming each missing right."""
    for node in primaries(client):
        if missing := _missing(node, keys, channel):
            raise lacking(f"it needs {' '.join(missing)}")


def lacking(what: str) -> StorageError:
    return StorageError(
        f"The Redis user lacks a right: {what.rstrip('.')}. These rules are enough: {LEAST}"
    )


def _missing(node: Any, keys: Sequence[str], channel: str | None) -> list[str]:
    def refused(commands: list[list[str]]) -> list[list[str]]:
        return [commands[index] for index in node.eval(_SCRIPT, 0, json.dumps(commands))]

    # Redis does not say what it refuses a command for. If several are, it is their key or channel.
    tries = {f"~{key.partition(':')[0]}:*": [["set", key, "1"], ["unlink", key]] for key in keys}
    on_channel = [["publish", channel, "a"], ["subscribe", channel]] if channel else []
    tries |= {"&tabletop:*": on_channel} if channel else {}
    if closed := [rule for rule, commands in tries.items() if refused(commands) == commands]:
        return closed
    commands = [each.replace("K", keys[0]).split() for each in _COMMANDS.split(", ")] + on_channel
    return [f"+{command[0]}" for command in refused(commands)]
