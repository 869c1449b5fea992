"""Answers to a question put to several seats: taking one back, and standing ones."""

from typing import NamedTuple

from msgspec.structs import replace

from ..rules.choices import is_forced
from ..rules.values import Action
from .commits import Change
from .events import AutoSet, Retracted, Rewound
from .limits import MAX_ACTION_LENGTH, MAX_STEPS_UNDONE, one_line
from .log import Log
from .play import advance
from .refusals import Refused
from .seating import require_in_play, require_room_for_minor
from .table import Moment, Table

AUTO_DELAY = 4000
"""Milliseconds. Among people a standing answer always takes this long, whatever its seat holds."""


class AutoMove(NamedTuple):
    time: int
    seat: int
    action: str


def own_answer(log: Log, seat: int) -> Action | None:
    """What the seat has answered in secret, while others have yet to."""
    if not (since := _answers_since(log, seat)):
        return None
    position = log.tables[since[0].previous].moment.position
    return position.find(seat, log.changes[since[0].version].action or "")


def retract(log: Log, seat: int, seed: str) -> list[Change]:
    """Go back to before the seat's answer. The answers given since are then given again."""
    require_in_play(log.table, seat)
    if not (since := _answers_since(log, seat)):
        raise Refused("not-now", "You have no answer that can still be taken back.")
    if log.table.steps_undone >= MAX_STEPS_UNDONE:
        raise Refused("not-now", "Too much has been taken back in this turn.")
    back = Change((Rewound(since[0].previous, clocks=False), Retracted(seat)), seat)
    changes, reached = [back], log.tables[since[0].previous]
    for moment in since[1:]:
        given = log.changes[moment.version]
        assert given.seat is not None and given.action is not None, "an answer is an action"
        changes.append(again := advance(reached, given.seat, given.action, seed))
        position = reached.moment.position.after(again.played)
        reached = replace(reached, moment=Moment(0, position))
    return changes


def set_auto(table: Table, seat: int, action: str | None) -> Change | None:
    require_in_play(table, seat)
    action = None if action is None else one_line(action, "action", MAX_ACTION_LENGTH)
    if action == table.player(seat).auto:
        return None
    # Whatever has been used up, it must stay possible to turn it off.
    if action is not None:
        require_room_for_minor(table, seat)
    return Change((AutoSet(seat, action),), seat)


def next_auto_move(table: Table) -> AutoMove | None:
    return min(auto_moves(table), default=None)


def auto_moves(table: Table) -> list[AutoMove]:
    """The standing answers that the server is going to play."""
    is_watched = table.game.secrets and len(table.people) > 1
    moves = []
    for seat in table.on_auto:
        action = table.player(seat).auto or ""
        position = table.moment.position
        # Were it played only for want of a choice, its not coming would show that there is one.
        is_regardless = is_watched and seat not in table.moment.owners
        if position.find(seat, action) and (is_regardless or is_forced(position.legal(seat))):
            time = table.questions[seat].time + (AUTO_DELAY if is_watched else 0)
            moves.append(AutoMove(time, seat, action))
    return moves


def _answers_since(log: Log, seat: int) -> list[Moment]:
    """The seat's answer and those after it, if none of them has shown anything yet."""
    answers: list[Moment] = []
    if not (log.game.secrets and log.table.to_act) or seat in log.table.to_act:
        return []
    for moment in log.line():
        before = log.tables[moment.previous].moment
        still_asked = set(before.to_act) - {moment.played_by}
        if moment.revealed or moment.turn != before.turn or set(moment.to_act) != still_asked:
            break
        answers.insert(0, moment)
        if moment.played_by == seat:
            return answers
    return []
