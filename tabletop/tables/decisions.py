"""A game's line of play as a series of decisions."""

from itertools import groupby

from attrs import frozen

from .log import Log
from .table import Moment


@frozen
class Decision:
    """A seat's unbroken run of actions within one turn. The last may be one it never made."""

    before: Moment
    seat: int
    plays: tuple[Moment, ...]


def decisions(log: Log) -> list[Decision]:
    """Those of the line that stands, in the order of play."""

    def seat_and_turn(moment: Moment) -> tuple[int | None, int]:
        return moment.played_by, log.tables[moment.previous].moment.turn

    found, last = [], log.table.moment
    for (seat, _), run in groupby(reversed(list(log.line())), seat_and_turn):
        plays = tuple(run)
        if seat is not None:
            found.append(Decision(log.tables[plays[0].previous].moment, seat, plays))
    return [*found, Decision(last, last.to_act[0], ())] if last.to_act else found


def last_chance(log: Log, seat: int | None) -> int:
    """Where to play on from. If the rules have ended the game, that is the seat's last decision."""
    if log.table.moment.to_act or not (made := decisions(log)):
        return log.table.moment.version
    own = [each for each in made if each.seat == seat and seat in each.before.owners]
    return (own or made)[-1].before.version
