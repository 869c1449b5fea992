"""From a table's rules and a seat's view to the memory of a search."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np
from attrs import frozen

from tabletop import Game, View

from ..board import SQUARES
from ..classic import MAX_HEIGHT, FocusClassic
from ..layouts import CLASSIC_SQUARES
from .memory import EMPTY, MEMORY, STACKS, TALLEST, WEIGHTS, Memory
from .worth import checkers, tuned, worth_table

NUMBERS = {square: number for number, square in enumerate(SQUARES)}


@frozen
class Variant:
    """All that the engine needs to know of a table's rules."""

    ruleset: str
    max_height: int
    quiet_turns: int
    diagonals: bool = True
    backtracking: bool = True

    @classmethod
    def of(cls, game: Game) -> "Variant":
        ruleset = game.ruleset
        return cls(
            ruleset.id,
            MAX_HEIGHT if ruleset.id == FocusClassic.id else ruleset.options.max_height,
            ruleset.options.quiet_turns,
            diagonals="no-diagonals" not in game.house_rules,
            backtracking="no-backtracking" not in game.house_rules,
        )


def load(variant: Variant, view: View, weights: Mapping[str, float] | None = None) -> Memory:
    """A new memory with the position as its root. `weights` stand in for the tuned ones."""
    memory = np.zeros(1, MEMORY).view(np.recarray)[0]
    classic = variant.ruleset == FocusClassic.id
    memory.classic, memory.backtracking = classic, variant.backtracking
    memory.max_height, memory.quiet_turns = variant.max_height, variant.quiet_turns
    memory.most_steps = TALLEST
    for name, table in _tables(classic, variant.diagonals).items():
        memory[name] = table
    weights = weights or tuned()[variant.ruleset]
    memory.worth = _worth(tuple(weights.items()), variant.max_height)
    memory.weights = tuple(weights[name] for name in WEIGHTS.names or ())
    set_root(memory, view)
    return memory


def set_root(memory: Memory, view: View) -> None:
    """Make the view's position, which may be in the middle of a turn, the one to search."""
    squares = [NUMBERS[square] for square in view["board"]]
    stacks = [int("1" + "".join(map(str, stack)), 2) for stack in view["board"].values()]
    memory.cells[squares] = stacks
    memory.seat = view["to_move"]
    root = memory["turns"][0]
    root["key"] = np.bitwise_xor.reduce(memory.keys[stacks, squares])
    root["material"] = memory.worth[stacks, squares].sum()
    for seat in (0, 1):
        own = [square for square in squares if memory.cells[square] & 1 == seat]
        root["held"][seat] = _set_of(own)
        root["power"][seat] = (memory.height[memory.cells[own]] ** 2).sum()
    root["tally"] = view["reserves" if memory.classic else "lost"]
    root["turns_left"] = view["turns_left"]
    if moving := view.get("moving"):
        root["square"], root["steps"] = NUMBERS[moving["square"]], moving["steps_taken"]
        root["turns_left"] -= not moving["has_captured"]
        if not memory.backtracking:
            root["barred"] = _set_of(NUMBERS[square] for square in view["path"][:-1])


def _set_of(squares: Iterable[int]) -> np.int64:
    return np.uint64(sum(1 << int(square) for square in squares)).view(np.int64)


_worth = cache(lambda weights, max_height: worth_table(dict(weights), max_height))


@cache
def _tables(classic: bool, diagonals: bool) -> dict[str, Any]:
    ranks, files = np.divmod(np.arange(64), 8)
    up, across = abs(ranks[:, None] - ranks), abs(files[:, None] - files)
    distance = np.maximum(up, across) if diagonals else up + across
    on_board = np.isin(SQUARES, CLASSIC_SQUARES if classic else SQUARES)
    open_to = on_board & (distance > 0) & ((up * across == 0) | (not classic))
    keys = np.random.default_rng(0).integers(1 << 62, size=(STACKS, 64))
    keys[EMPTY] = 0
    reach = [
        [_set_of(np.flatnonzero(row & (far <= height))) for height in range(TALLEST + 1)]
        for row, far in zip(open_to, distance, strict=True)
    ]
    return {
        "squares": _set_of(np.flatnonzero(on_board)),
        "reach": np.array(reach),
        "distance": distance,
        "height": np.array([len(checkers(stack)) for stack in range(STACKS)]),
        "blacks": np.array([sum(checkers(stack)) for stack in range(STACKS)]),
        "keys": keys,
    }
