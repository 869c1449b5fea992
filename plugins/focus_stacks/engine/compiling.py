"""Marks for the functions that become machine code. Until then they are plain Python."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

INLINED: list[Callable[..., Any]] = []
RECURSIVE: list[Callable[..., Any]] = []


def compiled(function: F) -> F:
    """Compile the function into whichever compiled one calls it."""
    INLINED.append(function)
    return function


def recursive(function: F) -> F:
    """Compile a function that calls itself."""
    RECURSIVE.append(function)
    return function


def lowest(squares: int) -> int:
    """The first square of a set, which is a number with one bit for each square.

    >>> lowest(0b101000)
    3
    """
    return (squares & -squares).bit_length() - 1


def count(squares: int) -> int:
    """How many squares are in a set."""
    return squares.bit_count()


def variable(number: int) -> int:
    """The number. Given a literal as an argument, numba would compile the callee a second time."""
    return number
