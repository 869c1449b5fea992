"""The ways from Python into compiled code."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, c_double
from time import perf_counter
from typing import Any, NamedTuple

import numba
from numpy.typing import NDArray

from . import many_seats_search
from .cache import source_digest
from .evaluation import danger, standing
from .memory import Memory
from .search import UNBOUNDED, Clock, search
from .turns import count_in

CLOCK = CFUNCTYPE(c_double)(perf_counter)
"""The clock, in a form that compiled code can call."""


class _Entries(NamedTuple):
    search_root: Callable[[Memory, Clock, int], float]
    place: Callable[[Memory, bytes, NDArray[Any]], float]
    try_move: Callable[[Memory, Clock, int, int, int, float], float]


def _compile(digest: str) -> _Entries:
    # numba notices changes only to a cached function's own file and to what it closes over.
    def search_root(memory: Memory, clock: Clock, depth: int) -> float:
        _ = digest
        zero = numba.int64(0)  # Literal arguments would compile `search` a second time.
        return search(memory, clock, zero, zero + 1, zero, depth, -UNBOUNDED, UNBOUNDED)

    def place(memory: Memory, squares: bytes, numbers: NDArray[Any]) -> float:
        """`numbers` are the seat to move, the turns left, the tallies and then the stacks."""
        _ = digest
        root = memory.turns[0]
        root.key = root.full = root.steps = root.barred = 0
        memory.seat, root.turns_left, root.material = numbers[0], numbers[1], 0.0
        for seat in range(2):
            root.held[seat] = root.power[seat] = 0
            root.tally[seat], root.saved[seat] = numbers[2 + seat], numbers[4 + seat]
        for index in range(len(squares)):
            square, stack = numba.int64(squares[index]), numbers[6 + index]
            memory.cells[square] = stack
            count_in(memory, root, stack, square, 1)
        return standing(memory, root, 1 - memory.seat) - danger(memory, root, 1 - memory.seat)

    def try_move(
        memory: Memory, clock: Clock, source: int, target: int, depth: int, floor: float
    ) -> float:
        _ = digest
        return many_seats_search.try_move(memory, clock, source, target, depth, floor)

    compiling = numba.njit(cache=True, nogil=True, error_model="numpy")
    return _Entries(compiling(search_root), compiling(place), compiling(try_move))


search_root, place, try_move = _compile(source_digest())
