"""From a table's rules and a seat's view to the memory of a search."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import numpy as np

from tabletop import Action, Game, View

from ..actions import END
from ..board import SQUARES
from ..classic import FocusClassic
from ..layouts import CLASSIC_SQUARES
from .cache import compiler
from .memory import EMPTY, MEMORY, STACKS, TALLEST, WEIGHTS, Memory
from .worth import HOUSE_WEIGHTS, checkers, tuned, worth_table

NUMBERS = {square: number for number, square in enumerate(SQUARES)}
_HILL = ("d4", "e4", "d5", "e5")
_FIRST_STEP = re.compile(r"(?:([a-h][1-8])-|@)([a-h][1-8])")
_EVERY_SQUARE = (1 << 64) - 1
_MOST_QUIET_TURNS = 1000
_SEARCH_STEP = 0x0E3779B97F4A7C15

_spare: list[Memory] = []


def load(game: Game, view: View, weights: Mapping[str, float] | None = None) -> Memory:
    """A new memory with the position as its root. `weights` stand in for the tuned ones."""
    return _fill(blank(MEMORY), game, view, weights)


@contextmanager
def borrowed(game: Game, view: View) -> Iterator[Memory]:
    """The same in the last search's memory, since a new one costs more than a short search."""
    memory = _fill(_spare.pop() if _spare else blank(MEMORY), game, view, None)
    memory.search += _SEARCH_STEP - (memory.search >> 61 << 61)
    memory.killers = memory.contempt = memory.has_bans = memory.objective_count = 0
    try:
        yield memory
    finally:
        _spare[:] = [memory]


def blank(layout: np.dtype[Any]) -> Memory:
    return np.zeros(1, layout).view(np.recarray)[0]


def is_classic(game: Game) -> bool:
    return game.ruleset.id == FocusClassic.id


def tables_of(game: Game) -> dict[str, Any]:
    return tables(is_classic(game), "no-diagonals" not in game.house_rules)


def _fill(memory: Memory, game: Game, view: View, weights: Mapping[str, float] | None) -> Memory:
    options, rules = game.ruleset.options, game.house_rules
    memory.classic, memory.backtracking = is_classic(game), "no-backtracking" not in rules
    memory.max_height, memory.quiet_turns = options.max_height, options.quiet_turns
    memory.splits, memory.saves = "split-stacks" in rules, "reserves" in rules
    memory.hill = set_of(NUMBERS[square] for square in _HILL if "king-of-the-hill" in rules)
    memory.most_steps, memory.goal = TALLEST, 1
    for name, table in tables_of(game).items():
        memory[name] = table
    weights = weights or tuned()[game.ruleset.id]
    memory.worth = _worth(tuple(weights.items()), options.max_height)
    memory.weights = tuple({**HOUSE_WEIGHTS, **weights}[name] for name in WEIGHTS.names or ())
    set_root(memory, game, view)
    return memory


def set_root(memory: Memory, game: Game, view: View) -> float:
    """Make the view's position the one to search; give its worth to the seat that last moved.

    Compiled code checks no bounds, and an unknown house rule may show anything, so this does.
    """
    board, seat, max_height = view["board"], view["to_move"], game.ruleset.options.max_height
    if seat not in (0, 1):
        raise ValueError("the engine knows two seats")
    squares = bytes([NUMBERS[square] for square in board])
    stacks = [stack_number(tuple(stack), 2, max_height) for stack in board.values()]
    tally = view["reserves" if is_classic(game) else "lost"]
    saved = view["reserves"] if "reserves" in game.house_rules else (0, 0)
    counts = [seat, min(max(view["turns_left"], 1), _MOST_QUIET_TURNS), *tally[:2], *saved[:2]]
    if len(counts) != 6:
        raise ValueError("a seat has no tally")
    worth: float = compiler.code.place(memory, squares, np.array([*counts, *stacks], np.int64))
    if moving := view.get("moving"):
        root = memory["turns"][0]
        root["square"], root["steps"] = NUMBERS[moving["square"]], max(moving["steps_taken"], 0)
        root["turns_left"] -= not moving["has_captured"]
        if "no-backtracking" in game.house_rules:
            root["barred"] = set_of(NUMBERS[square] for square in view["path"][:-1])
    return worth


def bar_all_but(memory: Memory, legal: Iterable[Action]) -> None:
    """Keep the search from beginning with anything that the table does not allow."""
    steps, drops = [0] * len(SQUARES), 0
    for action in legal:
        match first_step(action.text):
            case int(source), target:
                steps[source] |= 1 << target
            case None, target:
                drops |= 1 << target
            case None if action.text == END.text:
                drops = _EVERY_SQUARE  # Like a drop, stopping has a path of one square.
    memory.barred_steps = ~np.array(steps, np.uint64).view(np.int64)
    memory.barred_drops = ~np.uint64(drops).view(np.int64)


@lru_cache(maxsize=4096)
def first_step(text: str) -> tuple[int | None, int] | None:
    """The squares that an action goes from and to. A drop comes from none."""
    found = _FIRST_STEP.match(text)
    return (NUMBERS.get(found[1]), NUMBERS[found[2]]) if found else None


@lru_cache(maxsize=4096)
def stack_number(stack: tuple[int, ...], seats: int, max_height: int) -> int:
    """A 1, followed by one bit for each checker among two seats, and by two bits among more."""
    if not stack or not set(stack) <= set(range(seats)):
        raise ValueError("that is no stack of this game")
    digits = "".join(str(int(seat)) for seat in stack[-max_height:])
    return int(f"1{digits}", 2 if seats == 2 else 4)


def set_of(squares: Iterable[int]) -> np.int64:
    return np.uint64(sum(1 << int(square) for square in squares)).view(np.int64)


_worth = cache(lambda weights, max_height: worth_table(dict(weights), max_height))


@cache
def tables(classic: bool, diagonals: bool) -> dict[str, Any]:
    ranks, files = np.divmod(np.arange(64), 8)
    up, across = abs(ranks[:, None] - ranks), abs(files[:, None] - files)
    distance = np.maximum(up, across) if diagonals else up + across
    on_board = np.isin(SQUARES, CLASSIC_SQUARES if classic else SQUARES)
    open_to = on_board & (distance > 0) & ((up * across == 0) | (not classic))
    keys = np.random.default_rng(0).integers(1 << 62, size=(STACKS, 64))
    keys[EMPTY] = 0
    reach = [
        [set_of(np.flatnonzero(row & (far <= height))) for height in range(TALLEST + 1)]
        for row, far in zip(open_to, distance, strict=True)
    ]
    return {
        "squares": set_of(np.flatnonzero(on_board)),
        "reach": np.array(reach),
        "distance": distance,
        "height": np.array([len(checkers(stack)) for stack in range(STACKS)]),
        "blacks": np.array([sum(checkers(stack)) for stack in range(STACKS)]),
        "keys": keys,
    }
