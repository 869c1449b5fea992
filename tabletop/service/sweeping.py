"""The sweeper's round: call time, remind of it, play standing answers, and run the reactions."""

import logging
from collections.abc import Iterator
from itertools import zip_longest
from time import monotonic

from ..storage import heartbeat
from ..storage.connection import REDIS_ERRORS
from ..tables import answers, play, referee
from ..tables.commits import Change
from ..tables.log import Log
from ..tables.refusals import Refused
from .callers import new_seed
from .core import Service
from .delivery import LOOK_AGAIN, react
from .tables.commands import execute
from .tables.editions import follow_edits

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.2
_BATCH = 50
_BROKEN_RETRY = 60_000


def sweep(service: Service) -> None:
    """Any number of sweepers may do this at once."""
    store, beaten = service.store, monotonic()
    edits = follow_edits(service) if service.follow_folder() else ()
    quick = [reaction for reaction in service.reactions.all if not reaction.has_thread]
    for _ in zip_longest(_serve_deadlines(service), react(service, quick, LOOK_AGAIN), edits):
        if monotonic() - beaten > BEAT_SECONDS:
            heartbeat.beat(store)
            beaten = monotonic()


def check_deadline(service: Service, id: str) -> None:
    store, head = service.store, b""
    try:
        head = store.head(id)
        # Every command starts by keeping time, so this does that too.
        log = execute(service, id, _act_on_time)
        moments = (log.table.deadline(), log.table.reminder(), answers.next_auto_move(log.table))
    except REDIS_ERRORS:
        raise
    except Exception as error:
        if not isinstance(error, Refused):
            logger.exception("Could not keep the time of table %s", id)
        store.postpone(id, head, store.now() + _BROKEN_RETRY if head else None)
        return
    store.postpone(id, head, min((moment[0] for moment in moments if moment), default=None))


def _act_on_time(log: Log, now: int) -> Change | None:
    move = answers.next_auto_move(log.table)
    if move is None or now < move.time:
        return referee.remind(log.table, now)
    return play.advance(log.table, move.seat, move.action, new_seed())


def _serve_deadlines(service: Service) -> Iterator[None]:
    store = service.store
    # After an outage every running clock is credited at once, so that players see true times.
    if heartbeat.beat(store):
        overdue = store.due("+inf")
    else:
        overdue = store.due(heartbeat.web_was_up_at(store), _BATCH)
    for id in overdue:
        check_deadline(service, id)
        yield
