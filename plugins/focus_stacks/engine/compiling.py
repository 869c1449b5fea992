"""How the engine's Python becomes machine code."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload, register_jitable

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile the function into whichever compiled one calls it. To others it stays Python."""
    return cast(F, register_jitable(error_model="numpy", forceinline=True)(function))


def recursive(function: F) -> F:
    """Compile a function that calls itself."""
    return cast(F, numba.njit(error_model="numpy", no_cpython_wrapper=True)(function))


def lowest(squares: int) -> int:
    """The first square of a set, which is a number with one bit for each square.

    >>> lowest(0b101000)
    3
    """
    return (squares & -squares).bit_length() - 1


def count(squares: int) -> int:
    """How many squares are in a set."""
    return squares.bit_count()


def _count_by_clearing(squares):  # type: ignore[no-untyped-def]
    # LLVM turns this loop into one instruction.
    found = 0
    while squares:
        squares &= squares - 1
        found += 1
    return found


overload(lowest, strict=False)(lambda squares: lambda squares: trailing_zeros(squares))
overload(count, strict=False)(lambda squares: _count_by_clearing)
