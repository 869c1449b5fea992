"""The search, compiled by numba or read from its cache on import. No other module imports numba."""

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

import numba
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload, register_jitable
from numpy.typing import NDArray

from . import many_seats_search, search
from .cache import source_digest
from .compiling import INLINED, RECURSIVE, count, lowest, variable
from .memory import MEMORY, Memory
from .search import CLOCK, Clock


def _count_by_clearing(squares):  # type: ignore[no-untyped-def]
    # LLVM turns this loop into one instruction.
    found = 0
    while squares:
        squares &= squares - 1
        found += 1
    return found


def _register_recursive(function: Callable[..., Any]) -> None:
    """numba must find the compiled function under its own name, and Python the plain one."""
    names = dict(function.__globals__)
    twin = numba.njit(error_model="numpy", no_cpython_wrapper=True)(
        FunctionType(function.__code__, names)
    )
    names[function.__name__] = twin
    overload(function, strict=False)(lambda *types: lambda *values: twin(*values))


def _compile(digest: str) -> list[Any]:
    # numba notices changes only to a cached function's own file and to what it closes over.
    def search_root(memory: Memory, clock: Clock, depth: int) -> float:
        _ = digest
        return search.search_root(memory, clock, depth)

    def place(memory: Memory, squares: bytes, numbers: NDArray[Any]) -> float:
        _ = digest
        return search.place(memory, squares, numbers)  # type: ignore[arg-type]

    def try_move(
        memory: Memory, clock: Clock, source: int, target: int, depth: int, floor: float
    ) -> float:
        _ = digest
        return many_seats_search.try_move(memory, clock, source, target, depth, floor)

    compiling = partial(numba.njit, cache=True, nogil=True, error_model="numpy")
    two, many = numba.from_dtype(MEMORY), numba.from_dtype(many_seats_search.MEMORY)
    clock, whole = numba.typeof(CLOCK), numba.int64
    return [
        compiling((two, clock, whole))(search_root),
        compiling((two, numba.typeof(b""), whole[::1]))(place),
        compiling((many, clock, whole, whole, whole, numba.float64))(try_move),
    ]


overload(lowest, strict=False)(lambda squares: lambda squares: trailing_zeros(squares))
overload(count, strict=False)(lambda squares: _count_by_clearing)
overload(variable, strict=False)(lambda number: lambda number: numba.int64(number))
for _function in INLINED:
    register_jitable(error_model="numpy", forceinline=True)(_function)
for _function in RECURSIVE:
    _register_recursive(_function)

search_root, place, try_move = _compile(source_digest())
