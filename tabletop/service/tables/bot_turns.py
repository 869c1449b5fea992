"""Getting a bot's turn played. Its news stays in the outbox until the bot has answered."""

import logging

from ...storage import keys
from ...storage.connection import REDIS_ERRORS
from ...tables.commits import Change
from ...tables.log import Log
from ...tables.referee import note_failure
from ...tables.table import BOT_TRIES
from ..core import Service
from ..queues import Waiter
from ..reactions import Progress, Reaction
from .commands import execute
from .kind import BOT_ASKED

logger = logging.getLogger(__name__)

TURN_JOB = "turns.play_turn"


def hurry_bots(service: Service, log: Log, asker: str | None = None) -> None:
    """Queue the turns that a commit has just asked for, without waiting for the reaction."""
    table = log.table
    seats = [seat for seat in table.bots_to_act if table.questions[seat].time == table.time]
    try:
        _queue_turns(service, log, seats, asker)
    except REDIS_ERRORS as error:
        logger.warning("Could not queue a bot's turn, which will be tried again: %s", error)


def stop_bot(
    service: Service, id: str, seat: int, cause: str = "It would not stop thinking."
) -> None:
    """Tell the table of a bot that is not to be tried again, since each try would cost a worker."""

    def fail(log: Log, now: int) -> Change | None:
        table = log.table
        if seat not in table.bots_to_act:
            return None
        return note_failure(table, seat, table.version, cause)

    for _ in range(BOT_TRIES):
        execute(service, id, fail)


def _see_to_bots(service: Service, id: str, version: int) -> Progress:
    log = service.tables.load(id)
    table = log.table
    # A later question has news of its own, and may well be a step of a turn that is under way.
    seats = [seat for seat in table.bots_to_act if table.questions[seat].version <= version]
    _queue_turns(service, log, seats, None)
    return "waiting" if seats else "done"


def _queue_turns(service: Service, log: Log, seats: list[int], asker: str | None) -> None:
    queues, table = service.queues, log.table
    for seat in seats:
        version = table.questions[seat].version
        queues.ensure(
            f"turn-{log.id}-{seat}-{version}",
            TURN_JOB,
            (log.id, seat, version),
            service.settings.think_seconds,
            Waiter(log.id, asker) if table.people else queues.games,
        )


BOT_TURNS = Reaction("bot-turns", keys.TABLE, BOT_ASKED, _see_to_bots, is_prompt=False)
