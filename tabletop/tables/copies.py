"""When a game may leave its table, and what a fork takes along."""

from attrs import evolve

from .commits import Change
from .events import Asked, Repinned, Restriction
from .log import Log
from .refusals import Refused
from .table import Table


def require_fair(table: Table, restriction: Restriction = "no-copies") -> None:
    if table.forbids(restriction):
        raise Refused(
            "fair-play", "This game counts: until it is over, nobody gets a copy or a hint."
        )


def require_copyable(table: Table) -> None:
    require_fair(table)
    if table.game.secrets and table.status != "finished" and not table.is_analysis:
        raise Refused("secret", "A game with secrets can be copied only once it is over.")


def require_installed(table: Table) -> None:
    """A plugin that the host has removed sees its tables out, and starts no new one."""
    if removed := " and ".join(table.game.removed):
        raise Refused("not-now", f"This server no longer offers {removed} for new tables.")


def require_forkable(table: Table) -> None:
    require_copyable(table)
    require_installed(table)
    if table.replay_only:
        raise Refused("not-now", "This game was imported for replay only.")


def require_version(log: Log, version: int) -> Table:
    if not 0 <= version <= log.table.version:
        raise Refused("bad-field", f"The versions run from 0 to {log.table.version}.", "at")
    return log.tables[version]


def plays_until(log: Log, version: int) -> list[Change]:
    """The deal and the actions that led to that version, less any that were undone.

    Moves to other editions go along, so that each action can be checked by its own.
    """
    require_forkable(log.table)
    moment = require_version(log, version).moment
    if moment.version and not moment.to_act:
        raise Refused("bad-field", "The game is over at that point. Pick an earlier one.", "at")
    plays = {
        version: change
        for version, change in enumerate(log.changes)
        if any(isinstance(event, Repinned) for event in change.events)
    }
    for earlier in log.line(moment):
        change = log.changes[earlier.version]
        asked = tuple(event for event in change.events if isinstance(event, Asked))
        plays[earlier.version] = evolve(change, events=asked, seat=earlier.played_by)
    return [plays[version] for version in sorted(plays)]
