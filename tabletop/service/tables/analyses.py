"""Making an analysis, and what its host does there."""

from typing import Any

from attrs import field, frozen

from ...rules.registry import Setup
from ...tables import analyses, play
from ...tables.commits import Change
from ...tables.events import Created
from ...tables.limits import MAX_COMMENT_LENGTH
from ...tables.log import Log
from ...tables.names import clean_line
from ...tables.refusals import Refused
from ...tables.review import scores
from ..access import authorize
from ..callers import Caller, new_seed
from ..core import Service
from . import estimates
from .commands import execute
from .drafts import Draft
from .opening import Opened, TableSettings, made_before, new_game, open_table


@frozen
class NewAnalysis:
    ruleset: str
    seats: int
    options: dict[str, Any] = field(factory=dict)
    house_rules: tuple[Any, ...] = ()


def create(service: Service, caller: Caller, asked: NewAnalysis) -> Opened:
    """From a set-up."""
    if repeated := made_before(service, caller):
        return repeated
    settings = TableSettings(asked.ruleset, options=asked.options, house_rules=asked.house_rules)
    game, _ = new_game(service, caller, settings, asked.seats)
    created = Created(Setup.of(game), clock=None, takebacks=True, public=False)
    draft = Draft.begin("", created, game, 0)
    draft.add(Change((created,)))
    draft.add(begun := analyses.begin(draft.log.table))
    changes = begun, play.deal(draft.log.table, new_seed())
    return open_table(service, caller, created, game, changes, ["human"] * game.seats, None)


def copy(service: Service, caller: Caller, id: str, at: int) -> Opened:
    """From a game that may be forked, or another analysis. It opens at that position."""
    if repeated := made_before(service, caller):
        return repeated
    parent = service.tables.load(id)
    caller.seat_at(parent.table)
    service.rates.new_table(caller)
    changes, game = analyses.copy_of(parent, at), parent.game
    created = Created(parent.table.created.setup, clock=None, takebacks=True, public=False)
    return open_table(service, caller, created, game, changes, ["human"] * game.seats, None)


def vary(service: Service, caller: Caller, id: str, at: int, action: str) -> tuple[Log, int]:
    """The log, and the version of the position that the action leads to."""

    def decide(log: Log, now: int) -> list[Change]:
        caller.require_host(log.table)
        return analyses.vary(log, at, action, new_seed())

    log = execute(service, id, decide, caller.receipt)
    return log, analyses.played_before(log, at, action) or log.table.version


def comment(service: Service, caller: Caller, id: str, at: int, text: str) -> Log:
    def decide(log: Log, now: int) -> Change:
        caller.require_host(log.table)
        authorize(service, caller, "speak")
        return analyses.comment(
            log, at, text.strip() and clean_line(text, "text", MAX_COMMENT_LENGTH)
        )

    return execute(service, id, decide, caller.receipt)


def estimate(service: Service, caller: Caller, id: str, at: int) -> estimates.Estimate:
    """For anyone who can read the analysis. A game has none, so nobody gets help in one."""
    log = service.tables.load(id)
    caller.seat_at(log.table)
    analyses.require_analysis(log.table)
    if log.table.replay_only:
        raise Refused("not-now", "This analysis was made under older rules.")
    moment = analyses.position_at(log, at)
    if not moment.to_act:
        return estimates.Estimate(True, (), scores(moment.position.outcome, log.game.seats))
    return estimates.estimate(service, caller, log, moment.version)
