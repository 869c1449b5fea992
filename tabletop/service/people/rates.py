"""How fast one address may make work for the server."""

from contextlib import suppress
from functools import cached_property
from ipaddress import IPv6Address, IPv6Network

from limits import RateLimitItem, parse
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import Redis

from ...tables.refusals import Refused
from .callers import Caller

NEW_TABLES = parse("120/minute")
BOT_WORK = parse("600/minute")
"""A move at a table with a bot costs 1, a hint 5, and a whole game or review 30."""
HINT_COST = 5
GAME_COST = 30


def household(caller: Caller) -> str:
    """The caller's address or, since one home has a whole /64 of IPv6 addresses, that network."""
    address = str(caller.address)
    if ":" in address:
        with suppress(ValueError):
            six = IPv6Address(address)
            return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address


class Rates:
    def __init__(self, redis: Redis, enabled: bool) -> None:
        self._redis = redis
        self._enabled = enabled

    def new_table(self, caller: Caller, cost: int = 1) -> None:
        self._spend(caller, NEW_TABLES, "tables", cost, "You are making tables too fast.")

    def bot_work(self, caller: Caller, cost: int = 1) -> None:
        self._spend(caller, BOT_WORK, "bots", cost, "You are asking too much of the bots.")

    @cached_property
    def _limiter(self) -> FixedWindowRateLimiter:
        pool = self._redis.connection_pool
        return FixedWindowRateLimiter(
            RedisStorage("redis://", connection_pool=pool, key_prefix="tabletop:rate")
        )

    def _spend(self, caller: Caller, limit: RateLimitItem, name: str, cost: int, why: str) -> None:
        limited = self._enabled and caller.address is not None
        if limited and not self._limiter.hit(limit, name, household(caller), cost=cost):
            raise Refused("too-fast", f"{why} Try again in a minute.")
