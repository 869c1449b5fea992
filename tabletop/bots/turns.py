"""Whole turns, played through the real rules."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from random import Random
from typing import NamedTuple

from attrs import astuple

from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Event, Outcome

_LONGEST_TURN = 40
_THROWS = 12
"""An ending that comes of so many throws in a row is taken not to depend on them."""
_COST_OF_A_STEP = 0.3
_MOST_COST_OF_A_BAD_START = 2.0


class Turn(NamedTuple):
    """One seat's actions, and where they lead."""

    actions: tuple[str, ...]
    end: Position
    is_complete: bool = False
    """Whether no more can be planned: the turn or the game has ended, or chance has had a part."""
    is_sure: bool = True
    """Whether chance had no part, or none in how the game ended."""
    events: Sequence[Event] = ()
    """Those of the last action."""


class Walker:
    """It learns as it goes which actions end a turn."""

    def __init__(self, rng: Rng) -> None:
        self._random = Random(rng.below(2**64))
        self._endings: Counter[str] = Counter()

    def step(self, turn: Turn, seat: int, action: str) -> Turn:
        chance, before = Rng(self._random.getrandbits(64)), turn.end
        end, events = before.play(seat, action, chance)
        is_complete = chance.used or end.to_act != (seat,) or end.starts_turn(before)
        if is_complete:
            self._endings[action] += 1
        is_sure = not chance.used or (
            end.outcome is not None
            and all(self._throw(before, seat, action) == end.outcome for _ in range(_THROWS))
        )
        return Turn((*turn.actions, action), end, is_complete, is_sure, events)

    def _throw(self, position: Position, seat: int, action: str) -> Outcome | None:
        return position.play(seat, action, Rng(self._random.getrandbits(64)))[0].outcome

    def follow(self, position: Position, seat: int, actions: Sequence[str]) -> Turn:
        """As many of the actions as the rules allow."""
        turn = Turn((), position)
        for action in actions:
            if turn.is_complete or not turn.end.find(seat, action):
                break
            turn = self.step(turn, seat, action)
        return turn

    def close(self, turn: Turn, seat: int) -> Turn:
        """The turn, ended as quickly as may be."""
        while not turn.is_complete and len(turn.actions) < _LONGEST_TURN:
            legal = [action.text for action in reversed(turn.end.candidates(seat))]
            turn = self.step(turn, seat, max(legal, key=lambda text: self._endings.get(text, 0)))
        return turn

    def turns(
        self,
        position: Position,
        seat: int,
        worth: Callable[[Turn], float] | None = None,
        is_hasty: bool = False,
    ) -> Iterator[tuple[Turn, float]]:
        """Every turn with its worth, in log-odds. There may be far too many, so order matters.

        Actions that have been tried least come first, which soon reaches every square and card.
        So do those that go on from a good start: if it `is_hasty`, before all starts are tried.
        """
        waiting: list[tuple[float, float, float, Hashable, str, Turn]] = []
        tries: Counter[Hashable] = Counter()
        seen: set[tuple[str, ...]] = set()
        best, random = -inf, self._random.random

        def extend(turn: Turn, cost: float) -> None:
            amounts = _amounts(turn.events)
            for action in turn.end.candidates(seat):
                key = action.text, amounts
                heappush(
                    waiting, (cost + tries.get(key, 0), random(), cost, key, action.text, turn)
                )

        extend(Turn((), position), 0)
        while waiting:
            rank, tie, cost, key, action, start = heappop(waiting)
            if cost + tries[key] > rank:
                heappush(waiting, (cost + tries[key], tie, cost, key, action, start))
                continue
            if (*start.actions, action) in seen:
                continue
            tries[key] += 1
            turn = self.step(start, seat, action)
            closed = self.close(turn, seat)
            seen.add(closed.actions)
            value = worth(closed) if worth else 0.0
            yield closed, value
            best = max(best, value)
            if not turn.is_complete and len(turn.actions) < _LONGEST_TURN:
                cost = min(best - value, _MOST_COST_OF_A_BAD_START)
                extend(turn, cost + (-0.05 if is_hasty else _COST_OF_A_STEP * len(turn.actions)))


def _amounts(events: Sequence[Event]) -> tuple[int, ...]:
    """The numbers in the events. After other amounts, an action is as good as untried."""
    fields = (field for event in events for field in astuple(event, recurse=False))
    return tuple([field for field in fields if isinstance(field, int)])
