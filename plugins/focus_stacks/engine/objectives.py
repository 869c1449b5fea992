"""A house rule's way to win, worked out from a game that it ended, in a form that the search knows.

The form is "so many stacks or checkers, of these kinds, on these squares". The board is changed one
stack at a time to see what the win needs, and the guess is then tried on other boards.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tabletop import Position, Rng

from ..board import Stack
from ..checkerboard import Checkerboard
from ..events import Added, Removed, TurnEnded
from .loading import NUMBERS, set_of, stack_number
from .memory import MOST_OBJECTIVES, OBJECTIVE, TALLEST, Memory

Stacks: TypeAlias = Mapping[str, Stack]

_TRIALS = 30
_HEADWAY = 8.0
"""The worth of having all but met an objective, at an eagerness of 1."""


class Objective(NamedTuple):
    seat: int
    waits: bool
    """Whether it must outlast the reply."""
    squares: list[str]
    weights: list[tuple[Stack, int]]
    """What each stack that counts is worth."""
    needed: int

    def is_met(self, stacks: Stacks) -> bool:
        weights = {tuple(stack): weight for stack, weight in self.weights}
        return sum(weights.get(stacks.get(each, ()), 0) for each in self.squares) >= self.needed


def study(ending: Position, findings: Sequence[str]) -> str | None:
    """The objective that was met, as JSON; None if it is known already or has no such form."""
    outcome, stacks = ending.outcome, dict(Checkerboard.of(ending.state).stacks)
    if not outcome or len(outcome.winners) != 1 or len(findings) >= MOST_OBJECTIVES:
        return None
    (seat,) = outcome.winners
    if any(each.seat == seat and each.is_met(stacks) for each in map(_read, findings)):
        return None
    for waits in (False, True):
        tester = _WinTester(ending, seat, waits)
        if tester.wins(stacks):
            sound = (guess for guess in tester.guesses(stacks) if tester.confirms(guess, stacks))
            return next(map(json.dumps, sound), None)
    return None


def pursue(memory: Memory, findings: tuple[str, ...], eagerness: float) -> None:
    memory.objectives, memory.eagerness = _table(findings), eagerness * _HEADWAY
    memory.objective_count = min(len(findings), MOST_OBJECTIVES)


def _read(finding: str) -> Objective:
    return Objective(*json.loads(finding))


@lru_cache(maxsize=4)
def _table(findings: tuple[str, ...]) -> NDArray[Any]:
    table = np.zeros(MOST_OBJECTIVES, OBJECTIVE)
    for row, found in zip(table, map(_read, findings), strict=False):
        row["seat"], row["waits"], row["needed"] = found.seat == 1, found.waits, found.needed
        row["squares"] = set_of(NUMBERS[square] for square in found.squares)
        for stack, weight in found.weights:
            row["weights"][stack_number(tuple(stack), 2, TALLEST)] = weight
    return table


class _WinTester:
    """Any board, put before the real rules early in a new game, so that no memory has a part."""

    def __init__(self, ending: Position, seat: int, waits: bool) -> None:
        self._seat, self._waits, self._rng = seat, waits, Rng("objectives")
        start, _ = ending.game.start(self._rng)
        board = Checkerboard.of(start.state)
        self._opening, self._squares = dict(board.stacks), board.squares
        self._kinds = [
            (*below, seat)
            for height in range(board.max_height)
            for below in product((seat, 1 - seat), repeat=height)
        ]
        turns = 2 + ((board.to_move == seat) != waits)
        cleared = [Removed(None, square, len(stack)) for square, stack in self._opening.items()]
        self._bare = start.after([*[TurnEnded()] * turns, *cleared])

    def wins(self, stacks: Stacks) -> bool:
        """A stack of the other side is added if need be, lest the plain game end."""
        if all(stack[-1] == self._seat for stack in stacks.values()):
            free = next(square for square in self._squares if square not in stacks)
            stacks = {**stacks, free: (1 - self._seat,)}
        added = [Added(None, square, stack) for square, stack in stacks.items()]
        outcome = self._bare.after(added).outcome
        return outcome is not None and tuple(outcome.winners) == (self._seat,)

    def guesses(self, stacks: Stacks) -> Iterator[Objective]:
        """The widest first."""
        core = {square: stack for square, stack in stacks.items() if stack[-1] == self._seat}
        for square in list(core):
            if self.wins(fewer := _without(core, square)):
                core = fewer
        if not core:
            return
        last = min(core, key=lambda square: len(core[square]))
        rest = _without(core, last)
        kinds = [(kind, 1) for kind in self._kinds if self.wins({**rest, last: kind})]
        squares = [s for s in self._squares if s in core or self.wins({**rest, s: core[last]})]
        while len(core[last]) > 1 and self.wins(lower := {**rest, last: core[last][1:]}):
            core = lower
        checkers = [(kind, len(kind)) for kind in self._kinds]
        by_checkers = squares, checkers, sum(map(len, core.values()))
        by_stacks = squares, kinds, len(core)
        counts_any = len(kinds) == len(self._kinds)
        for counting in (by_stacks, by_checkers) if counts_any else (by_checkers, by_stacks):
            yield Objective(self._seat, self._waits, *counting)
        yield Objective(self._seat, self._waits, list(core), kinds, len(core))

    def confirms(self, guess: Objective, ending: Stacks) -> bool:
        """Whether it wins wherever it is met, among the stacks of the opening or of the loser."""
        losers = {square: stack for square, stack in ending.items() if stack[-1] != self._seat}
        for trial in range(_TRIALS if guess.weights else 0):
            stacks = dict(self._opening if trial % 2 else losers)
            # Most kinds are tall, so the low ones, which are listed first, get their own trials.
            kinds = guess.weights[: 1 if trial % 3 == 0 else 3 if trial % 3 == 1 else None]
            for square in self._rng.shuffled(guess.squares):
                if not guess.is_met(stacks):
                    stacks[square] = self._rng.choice(kinds)[0]
            if guess.is_met(stacks) and not self.wins(stacks):
                return False
        return bool(guess.weights)


def _without(stacks: Stacks, square: str) -> dict[str, Stack]:
    return {each: stack for each, stack in stacks.items() if each != square}
