"""The ways into the search: as machine code, or as plain Python while that is being made."""

from ctypes import CFUNCTYPE, c_double
from functools import cache
from importlib import import_module
from time import perf_counter
from types import ModuleType
from typing import Any

from numpy.typing import NDArray

from .cache import compiler
from .memory import Memory
from .search import Clock

CLOCK = CFUNCTYPE(c_double)(perf_counter)
"""The clock, in a form that compiled code can call."""


def search_root(memory: Memory, clock: Clock, depth: int) -> float:
    return float(_code(compiler.is_awaited).search_root(memory, clock, depth))


def place(memory: Memory, squares: bytes, numbers: NDArray[Any]) -> float:
    return float(_code(compiler.is_awaited).place(memory, squares, numbers))


def try_move(
    memory: Memory, clock: Clock, source: int, target: int, depth: int, floor: float
) -> float:
    return float(_code(compiler.is_awaited).try_move(memory, clock, source, target, depth, floor))


@cache
def _code(is_awaited: bool) -> ModuleType:
    return import_module(".interpreted" if is_awaited else ".machine_code", __package__)
