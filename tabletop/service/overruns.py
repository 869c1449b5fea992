"""Telling the other processes of a site which calls ran over their time."""

import time
from typing import Any

import msgspec
from redis import Redis

from ..rules import overruns
from ..rules.overruns import REMEMBERED_SECONDS, TimedOutCall

_KEY = "tabletop:overruns"


def share_overruns(redis: Redis) -> None:
    """Learn of the others', and tell them of this process's."""
    overruns.forget_old()
    found: Any = redis.zrangebyscore(_KEY, time.time(), "+inf")
    theirs = {msgspec.json.decode(member, type=TimedOutCall) for member in found}
    for call in theirs:
        overruns.remember(call)
    ours = (call for place in overruns.known.values() for call in place.values())
    new = {msgspec.json.encode(each): each.until for each in ours if each not in theirs}
    if any(until > time.time() for until in new.values()):
        redis.zadd(_KEY, new)
        redis.zremrangebyscore(_KEY, 0, time.time())
        redis.expire(_KEY, REMEMBERED_SECONDS)
