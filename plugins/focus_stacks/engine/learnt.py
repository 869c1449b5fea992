"""What training has found, boiled down to the worth of each stack on each square.

In that form the search can follow it for several turns, at no cost.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from tabletop import Game, Position, Rng

from ..board import SQUARES
from ..checkerboard import Checkerboard
from ..events import Added, Removed
from .loading import tables_of
from .memory import STACKS
from .worth import tuned

Learnt: TypeAlias = Callable[[Position], Sequence[float]]

_BACKGROUNDS = 8
_OPENING_ACTIONS = 12
_DOUBT = 2.25
"""A square stands out once it differs by so many times the usual difference."""


@cached(LRUCache(4), key=lambda learnt, game: learnt)
def learnt_worth(learnt: Learnt, game: Game) -> NDArray[Any]:
    """To Red, by stack and square: how much more is thought of a position with it than without."""
    max_height, backgrounds = game.ruleset.options.max_height, _backgrounds(game)
    found = np.zeros((2, max_height + 1, len(SQUARES)))

    def lead(position: Position) -> float:
        red, black = learnt(position)
        return (red - black) / 2

    for square in Checkerboard.of(backgrounds[0].state).squares:
        number = SQUARES.index(square)
        bare = backgrounds[number % len(backgrounds)].after([Removed(None, square, 99)])
        without = lead(bare)
        for seat, height in product((0, 1), range(1, max_height + 1)):
            with_it = bare.after([Added(None, square, (seat,) * height)])
            found[seat, height, number] = lead(with_it) - without
    found[:, 1:] = _steadied(found[:, 1:])
    stacks = np.arange(STACKS)
    heights = np.minimum(tables_of(game)["height"], max_height)
    worth: NDArray[Any] = found[stacks & 1, heights] / tuned()[game.ruleset.id]["confidence"]
    return worth


def _steadied(found: NDArray[Any]) -> NDArray[Any]:
    """Without the small differences between squares, which a search would chase but are mere luck.

    What is kept: each kind of stack's usual worth, and the ranks, files and squares that stand out.
    """
    left = found.reshape(*found.shape[:2], 8, 8)
    kept = np.zeros_like(left)
    for axes in ((2, 3), (3,), (2,), ()):
        part = np.median(left, axis=axes, keepdims=True) if axes else left
        if len(axes) < 2:
            luck = _DOUBT * np.median(abs(part), axis=(0, 2, 3), keepdims=True)
            # A whole rank or file is less likely to stand out by luck.
            part = part - np.clip(part, -luck, luck) * (0.3 if axes else 1)
        kept, left = kept + part, left - part
    return kept.reshape(found.shape)


@lru_cache(maxsize=4)
def _backgrounds(game: Game) -> list[Position]:
    """Some early positions, each at the start of a turn."""
    return [_opening(game, Rng(seed)) for seed in range(_BACKGROUNDS)]


def _opening(game: Game, rng: Rng) -> Position:
    position = found = game.start(rng)[0]
    for _ in range(_OPENING_ACTIONS):
        seat = position.to_act[0]
        before = position
        position, _ = before.play(seat, rng.choice(before.legal(seat)).text, rng)
        if position.outcome:
            break
        if position.starts_turn(before):
            found = position
    return found
