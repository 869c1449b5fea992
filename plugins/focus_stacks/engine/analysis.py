"""Searching one turn deeper at a time, and putting the answer in the game's words."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, c_double
from functools import cache
from itertools import pairwise
from math import tanh
from time import perf_counter

import numba
import numpy as np

from tabletop import Rng

from ..actions import DROPS, END, move
from ..board import SQUARES
from ..stacks import FocusStacks
from .compiling import source_digest
from .evaluation import WON
from .levels import LEVELS, SearchSettings
from .loading import Variant, load
from .memory import DANGERS, MAX_DEPTH, PATH_BITS, Memory
from .search import UNBOUNDED, Clock, search
from .worth import tuned

CLOCK = CFUNCTYPE(c_double)(perf_counter)
"""The clock, in a form that compiled code can call."""


def _entry_point(digest: str) -> Callable[[Memory, Clock, int], float]:
    # numba notices changes only to a cached function's own file and to what it closes over.
    def search_root(memory: Memory, clock: Clock, depth: int) -> float:
        _ = digest
        zero = numba.int64(0)  # Literal arguments would compile `search` a second time.
        return search(memory, clock, zero, zero + 1, zero, depth, -UNBOUNDED, UNBOUNDED)

    entry: Callable[[Memory, Clock, int], float] = numba.njit(cache=True, nogil=True)(search_root)
    return entry


search_root = _entry_point(source_digest())


@cache
def warm_up() -> None:
    """Compile the search, or load it from numba's cache."""
    view = {"board": {"a1": [0], "h8": [1]}, "to_move": 0, "lost": [0, 0], "turns_left": 2}
    analyse(load(Variant(FocusStacks.id, 5, 2), view), LEVELS["easy"], Rng(0), 0)


def analyse(memory: Memory, settings: SearchSettings, rng: Rng, deadline: float) -> int:
    """Leave the best turn and its score in the memory, and give the depth that was completed."""
    _play_as(memory, settings)
    memory.deadline, memory.salt = deadline, rng.below(1 << 62)
    depth = 0
    while depth < min(settings.depth, MAX_DEPTH) and abs(memory.best_score) < WON / 2:
        settled = memory.best_score
        search_root(memory, CLOCK, depth + 1)
        if memory.stopped:
            if depth:
                # A lower score may only mean that the search had yet to reach the remedy.
                memory.best_score = max(memory.best_score, settled)
            break
        depth += 1
    return depth


def _play_as(memory: Memory, settings: SearchSettings) -> None:
    memory.most_steps, memory.most_work, memory.noise = (
        settings.steps,
        settings.work,
        settings.noise,
    )
    if not settings.sees_danger:
        for name in DANGERS:
            memory.weights[name] = 0
    if settings.zeal and not memory.classic:
        seat = memory.seat
        theirs = (memory.turns[0]["held"][1 - seat] >> np.arange(64) & 1).astype(bool)
        way_to_go = np.outer(memory.height[seat::2], memory.distance[theirs].min(axis=0))
        memory.worth[seat::2] += way_to_go * (settings.zeal if seat else -settings.zeal)


def actions_of(memory: Memory) -> tuple[str, ...]:
    """The actions that play the best turn."""
    path, squares = int(memory.best_path), []
    while path:
        path, square = divmod(path, 1 << PATH_BITS)
        squares.append(SQUARES[square - 1])
    steps = tuple(move(source, target).text for source, target in pairwise(squares))
    if memory.classic:
        return steps or (DROPS[squares[0]].text,)
    return (*steps, END.text) if memory.best_stops_early else steps


def chances_of(memory: Memory, ruleset: str) -> tuple[float, float]:
    """Each seat's expected score, if the best turn is played."""
    own = (1 + tanh(memory.best_score * tuned()[ruleset]["confidence"] / 2)) / 2
    return (1 - own, own) if memory.seat else (own, 1 - own)
