"""The sweeper's round: call time, warn of it, play standing answers, and run the reactions."""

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
from .core import Service
from .lab.running import EXPERIMENTS
from .people.callers import new_seed
from .people.following import FOLLOWING, NEWCOMERS
from .people.notices import NOTICES
from .ratings.ladders import RATINGS
from .reactions import LOOK_AGAIN, react
from .tables.bot_turns import BOT_TURNS, hurry_bots
from .tables.commands import execute
from .tables.editions import follow_edits
from .tables.rematches import REMATCHES
from .tournaments.games import TOURNAMENT_RESULTS, TOURNAMENT_TABLES

logger = logging.getLogger(__name__)

REACTIONS = [
    BOT_TURNS,
    REMATCHES,
    NOTICES,
    FOLLOWING,
    NEWCOMERS,
    RATINGS,
    TOURNAMENT_TABLES,
    TOURNAMENT_RESULTS,
    EXPERIMENTS,
]

BEAT_SECONDS = 0.2
_BATCH = 50
_BROKEN_RETRY = 60_000


def sweep(service: Service) -> None:
    """Any number of sweepers may do this at once."""
    store, beaten = service.store, monotonic()
    edits = follow_edits(service) if service.follow_folder() else ()
    for _ in zip_longest(_serve_deadlines(service), react(service, REACTIONS, LOOK_AGAIN), edits):
        if monotonic() - beaten > BEAT_SECONDS:
            heartbeat.beat(store)
            beaten = monotonic()


def check_deadline(service: Service, id: str) -> None:
    store, head = service.store, b""
    try:
        head = store.head(id)
        # Every command starts by keeping time, so this does that too.
        log = execute(service, id, _act_on_time)
        moments = (log.table.deadline(), log.table.warning(), answers.next_auto_move(log.table))
    except REDIS_ERRORS:
        raise
    except Exception as error:
        if not isinstance(error, Refused):
            logger.exception("Could not keep the time of table %s", id)
        store.postpone(id, head, store.now() + _BROKEN_RETRY if head else None)
        return
    hurry_bots(service, log)
    store.postpone(id, head, min((moment[0] for moment in moments if moment), default=None))


def _act_on_time(log: Log, now: int) -> Change | None:
    move = answers.next_auto_move(log.table)
    if move is None or now < move.time:
        return referee.warn(log.table, now)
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
