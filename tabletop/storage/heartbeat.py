"""The sweepers' heartbeat. A gap in it is time that no clock is charged for."""

from ..tables.clocks import MAX_SECONDS, Outage
from . import keys
from .store import Store

GAP = 1500
"""Milliseconds without a beat that count as an outage. A sweeper beats five times a second."""
_KEPT = 10 * MAX_SECONDS * 1000


def beat(store: Store) -> bool:
    """Say that a sweeper is alive; true if that ends an outage."""
    return bool(store.run("beat", [keys.HEARTBEAT, keys.OUTAGES], [GAP, _KEPT]))


def outages(store: Store, since: int, now: int) -> list[Outage]:
    """Those that ended after `since`, and the present one if no sweeper is beating."""
    # The heartbeat is read first: a beat between the two reads then shows in both, not in neither.
    pipeline = store.redis.pipeline(transaction=False)
    pipeline.get(keys.HEARTBEAT)
    pipeline.zrangebyscore(keys.OUTAGES, since, "+inf", withscores=True)
    last, ended = pipeline.execute()
    ongoing = {int(last): now} if last and now - int(last) > GAP else {}
    return list((ongoing | {int(start): int(end) for start, end in ended}).items())
