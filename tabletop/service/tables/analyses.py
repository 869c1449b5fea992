"""The writes to an analysis's log, which an extension offers to people."""

from ...rules.registry import Setup
from ...tables import analyses, play
from ...tables.commits import Change
from ...tables.events import Created
from ...tables.limits import MAX_COMMENT_LENGTH
from ...tables.log import Log
from ...tables.names import clean_line
from ..access import authorize
from ..callers import Caller, new_seed
from ..core import Service
from .commands import execute
from .drafts import Draft
from .opening import Opened, TableSettings, made_before, new_game, open_table


def open_analysis(service: Service, caller: Caller, settings: TableSettings, seats: int) -> Opened:
    """A new analysis from a set-up. Only the game, its options and its house rules count."""
    if repeated := made_before(service, caller):
        return repeated
    game, _ = new_game(service, caller, settings, seats)
    created = Created(Setup.of(game), clock=None, takebacks=True, public=False)
    draft = Draft.begin("", created, game, 0)
    draft.add(Change((created,)))
    draft.add(begun := analyses.begin(draft.log.table))
    changes = begun, play.deal(draft.log.table, new_seed())
    return open_table(service, caller, created, game, changes, ["human"] * game.seats)


def copy_as_analysis(service: Service, caller: Caller, id: str, at: int) -> Opened:
    """A new analysis of a game that may be forked, or of an analysis, open at that position."""
    if repeated := made_before(service, caller):
        return repeated
    parent = service.tables.load(id)
    caller.seat_at(parent.table)
    service.rates.new_table(caller)
    changes, game = analyses.copy_of(parent, at), parent.game
    created = Created(parent.table.created.setup, clock=None, takebacks=True, public=False)
    return open_table(service, caller, created, game, changes, ["human"] * game.seats)


def add_variation(
    service: Service, caller: Caller, id: str, at: int, action: str
) -> tuple[Log, int]:
    """As host, play at a position. Gives the log, and the version that the action leads to."""

    def decide(log: Log, now: int) -> list[Change]:
        caller.require_host(log.table)
        return analyses.vary(log, at, action, new_seed())

    log = execute(service, id, decide, caller.receipt)
    return log, analyses.played_before(log, at, action) or log.table.version


def set_comment(service: Service, caller: Caller, id: str, at: int, text: str) -> Log:
    """As host, comment on the move of that version. An empty text takes the comment away."""

    def decide(log: Log, now: int) -> Change:
        caller.require_host(log.table)
        authorize(service, caller, "speak")
        return analyses.comment(
            log, at, text.strip() and clean_line(text, "text", MAX_COMMENT_LENGTH)
        )

    return execute(service, id, decide, caller.receipt)
