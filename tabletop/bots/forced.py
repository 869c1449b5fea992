"""Short forced wins, which only the real rules can show."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from time import perf_counter
from typing import TypeVar

from ..rules.game import Position
from .goal import ends_plainly
from .turns import Turn, Walker

T = TypeVar("T")

_ANSWERS_TRIED = 200
"""A threat that so many turns fail to meet is taken to be unanswerable."""
_REMEMBERED = 6


def limited(items: Iterable[T], count: float, deadline: float) -> Iterator[T]:
    """The first item, and then more until there are so many or the time is up."""
    for number, item in enumerate(items, 1):
        yield item
        if number >= count or perf_counter() >= deadline:
            return


class Threats:
    """A turn wins if it ends the game so, or if every answer does.

    The turns that won, or that answered, are tried first in the next position.
    """

    def __init__(self, walker: Walker, advice: Callable[[Position, int], Iterable[Turn]]) -> None:
        self._walker = walker
        self._advice = advice
        self._winning: list[tuple[str, ...]] = []
        self._answering: list[tuple[str, ...]] = []

    def wins(self, turn: Turn, seat: int, deadline: float) -> bool:
        end = turn.end
        if not turn.is_sure:
            return False
        if end.outcome:
            return seat in end.outcome.winners
        rival = end.to_act[0]

        def fails(answer: Turn) -> bool:
            outcome = answer.end.outcome
            winners = outcome.winners if outcome and answer.is_sure else ()
            return seat in winners and rival not in winners

        first = self._walker.close(Turn((), end), rival)
        # An ending that the plain game has too is the adviser's business, who sees further.
        if not fails(first) or ends_plainly(first.end):
            return False
        walk = (answer for answer, _ in self._walker.turns(end, rival))
        answers = chain(self._again(self._answering, end, rival), self._advice(end, rival), walk)
        for answer in islice(answers, _ANSWERS_TRIED):
            if not fails(answer):
                _remember(self._answering, answer)
                return False
            if perf_counter() >= deadline:
                break
        return True

    def loses(self, turn: Turn, seat: int, count: float, deadline: float) -> bool:
        """Whether the next seat then wins, by a turn that has won before or one of `count` more."""
        end = turn.end
        if end.outcome:
            winners = end.outcome.winners
            return turn.is_sure and bool(winners or end.outcome.lost) and seat not in winners
        rival = end.to_act[0]
        if rival == seat:
            return False
        walk = (reply for reply, _ in self._walker.turns(end, rival))
        fresh = limited(walk, count, deadline) if count else ()
        for reply in chain(self._again(self._winning, end, rival), fresh):
            is_shared = reply.end.outcome and seat in reply.end.outcome.winners
            if not is_shared and self.wins(reply, rival, deadline):
                _remember(self._winning, reply)
                return True
        return False

    def _again(self, known: list[tuple[str, ...]], position: Position, seat: int) -> Iterator[Turn]:
        for actions in tuple(known):
            if (turn := self._walker.follow(position, seat, actions)).actions:
                yield self._walker.close(turn, seat)


def _remember(known: list[tuple[str, ...]], turn: Turn) -> None:
    known[:] = [turn.actions, *(each for each in known if each != turn.actions)][:_REMEMBERED]
