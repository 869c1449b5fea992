"""An analysis: a table at which nobody sits, and whose host moves for every seat.

Its tree is its log. A move at an earlier position is a rewind and then a play, and no line ends it.
"""

from collections.abc import Iterator

from attrs import evolve
from msgspec.structs import replace

from . import copies
from .commits import Change
from .events import AnalysisBegun, Asked, Commented, Repinned, Rewound
from .limits import MAX_COMMENT_LENGTH, MAX_COMMENTS, MAX_GAME_COMMITS, one_line
from .log import Log
from .play import advance
from .refusals import Refused
from .table import Moment, Table


def begin(table: Table) -> Change:
    if table.version != 1 or table.created.clock:
        raise Refused("not-now", "Only a new table with no clock can become an analysis.")
    return Change((AnalysisBegun(),))


def require_analysis(table: Table) -> None:
    if not table.is_analysis:
        raise Refused("not-now", "This table is a game. Make an analysis of it first.")


def position_at(log: Log, at: int) -> Moment:
    moment = copies.require_version(log, at).moment
    if not moment.version:
        raise Refused("bad-field", "The game has not been set up at that version.", "at")
    return moment


def go_to(log: Log, at: int) -> Change:
    _require_open(log.table)
    return Change((Rewound(position_at(log, at).version, clocks=True),))


def played_before(log: Log, at: int, action: str) -> int | None:
    """The position that the action led to, if it has been played there."""
    start = position_at(log, at)
    for version in range(start.version + 1, log.table.version + 1):
        change, moment = log.changes[version], log.tables[version].moment
        is_its_move = change.action == action and (change.seat,) == start.to_act[:1]
        if is_its_move and moment.previous == start.version:
            return version
    return None


def vary(log: Log, at: int, action: str, seed: str) -> list[Change]:
    """Play for the first seat that is to act at that position. A move is stored only once."""
    require_analysis(log.table)
    if played_before(log, at, action):
        return []
    back, start = go_to(log, at), position_at(log, at)
    if not start.to_act:
        raise Refused("not-now", "The game is over at that position.")
    played = advance(replace(log.table, moment=start), start.to_act[0], action, seed)
    return [played] if start is log.table.moment else [back, played]


def comment(log: Log, at: int, text: str) -> Change:
    """An empty text takes the comment away."""
    _require_open(log.table)
    copies.require_version(log, at)
    if log.changes[at].action is None:
        raise Refused("bad-field", "That version is not a move.", "at")
    if log.table.comments >= MAX_COMMENTS:
        raise Refused("not-now", f"An analysis takes {MAX_COMMENTS:,} comments and edits at most.")
    line = one_line(text, "text", MAX_COMMENT_LENGTH) if text.strip() else ""
    return Change((Commented(at, line),))


def comments(log: Log, after: int = 0) -> dict[int, str]:
    """Those that stand, by their move's version, of all that were made after this one."""
    events = (event for change in log.changes[after + 1 :] for event in change.events)
    return {event.at: event.text for event in events if isinstance(event, Commented)}


def copy_of(log: Log, at: int) -> list[Change]:
    """Every line and comment of a game or an analysis, to follow a new table's first commit."""
    copies.require_forkable(log.table)
    changes = [Change((AnalysisBegun(),))]
    copied, head = {0: 0}, 0
    known: dict[tuple[int, int | None, str | None, str | None], int] = {}

    def go_back(to: int) -> None:
        if to != head:
            changes.append(Change((Rewound(to, clocks=True),)))

    for version, change in _plays(log):
        if not isinstance(change.events[0], Asked):
            changes.append(change)
            continue
        start = copied[log.tables[version].moment.previous]
        # A game may have had the same move twice, with an undo in between.
        move = start, change.seat, change.action, change.seed
        if move not in known:
            go_back(start)
            changes.append(change)
            head = known[move] = len(changes) + 1
        copied[version] = known[move]
    changes += (Change((Commented(copied[v], text),)) for v, text in comments(log).items() if text)
    go_back(copied[position_at(log, at).version])
    if len(changes) >= MAX_GAME_COMMITS:
        raise Refused("too-large", "This game is too long to be analysed.")
    return changes


def _plays(log: Log) -> Iterator[tuple[int, Change]]:
    """With moves to other editions, so that each action can be checked by its own."""
    for version, change in enumerate(log.changes):
        moment = log.tables[version].moment
        if any(isinstance(event, Repinned) for event in change.events):
            yield version, change
        elif version and moment.version == version:
            asked = tuple(event for event in change.events if isinstance(event, Asked))
            yield version, evolve(change, events=asked, seat=moment.played_by)


def _require_open(table: Table) -> None:
    require_analysis(table)
    if table.status == "finished":
        raise Refused("not-now", "This analysis is closed. A copy of it can be changed.")
    if table.version >= MAX_GAME_COMMITS - 1:
        raise Refused("not-now", f"An analysis has {MAX_GAME_COMMITS:,} entries at most.")
