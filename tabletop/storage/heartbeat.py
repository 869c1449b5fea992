"""The heartbeat of the sweepers and the web. No clock is charged for a gap in either."""

from collections.abc import Iterable

from ..tables.clocks import MAX_SECONDS, Outage
from . import keys
from .store import Store

GAP = 1500
"""Milliseconds without a beat that count as an outage. A sweeper beats five times a second."""
WEB_BEAT = 400
_KEPT = 10 * MAX_SECONDS * 1000


def beat(store: Store) -> bool:
    """Say that a sweeper is alive; true if that ends an outage."""
    return bool(store.run("beat", [keys.HEARTBEAT, keys.OUTAGES, keys.WEB_HEARTBEAT], [GAP, _KEPT]))


def beat_for_web(store: Store) -> None:
    """Say that a player's move would be taken just now."""
    store.redis.set(keys.WEB_HEARTBEAT, store.now())


def web_was_up_at(store: Store) -> int:
    """The last moment at which a move is taken to have been possible."""
    last, now = store.redis.get(keys.WEB_HEARTBEAT), store.now()
    return min(int(last) + WEB_BEAT, now) if last else now


def last_beat(store: Store) -> int | None:
    last = store.redis.get(keys.HEARTBEAT)
    return int(last) if last else None


def replace_outages(store: Store, known: Iterable[Outage]) -> None:
    store.redis.delete(keys.OUTAGES)
    if ends := {str(start): end for start, end in known}:
        store.redis.zadd(keys.OUTAGES, ends)


def record_outage(store: Store, since: int) -> None:
    """Count all the time from `since` until now as an outage."""
    now = store.now()
    store.redis.set(keys.HEARTBEAT, now)
    store.redis.zadd(keys.OUTAGES, {str(since): now})


def outages(store: Store, since: int, now: int) -> list[Outage]:
    """Those that ended after `since`, and the present one if no sweeper is beating."""
    # The heartbeat is read first: a beat between the two reads then shows in both, not in neither.
    pipeline = store.redis.pipeline(transaction=False)
    pipeline.get(keys.HEARTBEAT)
    pipeline.zrangebyscore(keys.OUTAGES, since, "+inf", withscores=True)
    last, ended = pipeline.execute()
    ongoing = {int(last): now} if last and now - int(last) > GAP else {}
    return list((ongoing | {int(start): int(end) for start, end in ended}).items())
