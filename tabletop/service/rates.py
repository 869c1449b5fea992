"""How fast one address may make work for the server."""

from functools import cached_property

from limits import RateLimitItem, parse
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import Redis

from ..tables.refusals import Refused
from .callers import Caller

NEW_TABLES = parse("120/minute")
BYTES_A_TABLE = 20_000
"""A new table counts as one more for every so many bytes that it stores."""
BOT_WORK = parse("600/minute")
"""A move at a table with a bot costs 1, a hint 5, and a whole game or review 30."""
CHANGES = parse("120/minute")
HINT_COST = 5
GAME_COST = 30


class Rates:
    def __init__(self, redis: Redis, enabled: bool) -> None:
        self._redis = redis
        self._enabled = enabled

    def new_table(self, caller: Caller, cost: int = 1) -> None:
        """Refuse a caller who makes tables too fast."""
        self._spend(caller, NEW_TABLES, "tables", cost, "You are making tables too fast.")

    def stored(self, caller: Caller, size: int) -> None:
        """However large a table is, a fresh minute has room for it."""
        if cost := min(size // BYTES_A_TABLE, NEW_TABLES.amount * 3 // 4):
            self.new_table(caller, cost)

    def bot_work(self, caller: Caller, cost: int = 1) -> None:
        """Refuse a caller who asks too much of the bots. A move costs 1."""
        self._spend(caller, BOT_WORK, "bots", cost, "You are asking too much of the bots.")

    def change(self, caller: Caller) -> None:
        """Refuse a caller who changes what extensions store too fast."""
        self._spend(caller, CHANGES, "changes", 1, "You are making changes too fast.")

    def spend(self, who: str | None, name: str, limit: str, why: str) -> None:
        """For an extension's own limit, such as "60/minute", on an address or a person."""
        if self._enabled and who is not None and not self._limiter.hit(parse(limit), name, who):
            raise Refused("too-fast", why)

    @cached_property
    def _limiter(self) -> FixedWindowRateLimiter:
        pool = self._redis.connection_pool
        return FixedWindowRateLimiter(
            RedisStorage("redis://", connection_pool=pool, key_prefix="tabletop:rate")
        )

    def _spend(self, caller: Caller, limit: RateLimitItem, name: str, cost: int, why: str) -> None:
        household = caller.household if self._enabled else None
        if household is not None and not self._limiter.hit(limit, name, household, cost=cost):
            raise Refused("too-fast", f"{why} Try again in a minute.")
