"""Serving the due set: calling time, and replacing the jobs of bots that lost theirs."""

import logging
from time import monotonic

from ..storage import heartbeat
from ..storage.connection import REDIS_ERRORS
from ..tables.referee import due_at
from ..tables.refusals import Refused
from .core import Service

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.2
_BATCH = 50
_BROKEN_RETRY = 60_000


def sweep(service: Service) -> None:
    """One round. Any number of sweepers may do this at once."""
    store = service.store
    # After an outage every running clock is credited at once, so that players see true times.
    overdue = store.due("+inf") if heartbeat.beat(store) else store.due(store.now(), _BATCH)
    beaten = monotonic()
    for id in overdue:
        tend(service, id)
        if monotonic() - beaten > BEAT_SECONDS:
            heartbeat.beat(store)
            beaten = monotonic()


def tend(service: Service, id: str) -> None:
    store, head = service.store, b""
    try:
        head = store.head(id)
        # Every command starts by keeping time, so one that does nothing does just that.
        log = service.execute(id, lambda log, now: None)
        service.wake_bots(log, only_new=False)
    except REDIS_ERRORS:
        raise
    except Exception as error:
        if not isinstance(error, Refused):
            logger.exception("Could not tend table %s", id)
        store.postpone(id, head, store.now() + _BROKEN_RETRY if head else None)
        return
    store.postpone(id, head, due_at(log.table, bots_seen=store.now()))
