"""Getting a bot's turn played. Its message stays in the outbox until the bot has answered."""

from ...tables.commits import Change
from ...tables.log import Log
from ...tables.referee import note_failure
from ...tables.table import BOT_TRIES
from ..core import Service
from ..queues import ASKER, Waiter
from ..reactions import Progress
from .commands import execute

TURN_JOB = "turns.play_turn"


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


def queue_bot_turns(service: Service, id: str, version: int) -> Progress:
    queues, table = service.queues, service.tables.load(id).table
    # A later question has a message of its own, and may be a step of a turn that is under way.
    seats = [seat for seat in table.bots_to_act if table.questions[seat].version <= version]
    for seat in seats:
        asked = table.questions[seat].version
        queues.ensure(
            f"turn-{id}-{seat}-{asked}",
            TURN_JOB,
            (id, seat, asked),
            service.settings.think_seconds,
            Waiter(id, ASKER.get()) if table.people else queues.games,
        )
    return "waiting" if seats else "done"
