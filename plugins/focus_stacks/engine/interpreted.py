"""The same search as plain Python, which plays while the compiler is at work.

Python is slow to read a numpy record, and numpy's integers overflow where its own do not. So each
call works on a copy of the memory made of lists and plain objects, and then writes it back.
"""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import many_seats_search, search
from .memory import Memory

_SETS_OF_SQUARES = frozenset(
    ("squares", "hill", "reach", "held", "full", "barred", "tried", "barred_steps", "barred_drops")
)
"""In Python these must be unsigned, or a set with h8 in it would never run out."""
_LONGEST_LIST = 512
_ANSWERS = (
    *("seat", "cells", "work", "next_look", "stopped", "killers", "table"),
    *("best_path", "best_score", "best_stops_early", "proposed"),
)
"""What the searches write and a later call reads, besides the root."""


class _Rows(dict[int, Any]):
    """A large array, of which a search touches little. Each row is copied when first asked for."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._array = array

    def __missing__(self, index: int) -> Any:
        row = self[index] = _copied(self._array[index])
        return row


def _call(function: Callable[..., float], memory: Memory, *arguments: Any) -> float:
    copy = _copied(memory)
    result = function(copy, *(x.tolist() if isinstance(x, np.ndarray) else x for x in arguments))
    for name in vars(copy).keys() & _ANSWERS:
        _write(memory, name, getattr(copy, name))
    if hasattr(copy, "turns"):
        _write(memory["turns"], 0, copy.turns[0])
    return result


search_root = partial(_call, search.search_root)
place = partial(_call, search.place)
try_move = partial(_call, many_seats_search.try_move)


def _copied(value: Any) -> Any:
    if value.ndim > 1 or value.size > _LONGEST_LIST or (value.ndim and value.dtype.names):
        return _Rows(value)
    if value.dtype.names:
        return SimpleNamespace(**{name: _copied(_field(value, name)) for name in value.dtype.names})
    return value.tolist()


def _field(record: Any, name: str) -> Any:
    return record[name].view(np.uint64) if name in _SETS_OF_SQUARES else record[name]


def _write(holder: Any, key: int | str, value: Any) -> None:
    if isinstance(value, _Rows):
        for index, row in value.items():
            _write(holder[key], index, row)
    elif isinstance(value, SimpleNamespace):
        for name, field in vars(value).items():
            _write(holder[key], name, field)
    else:
        is_set = key in _SETS_OF_SQUARES
        holder[key] = np.array(value, np.uint64).view(np.int64) if is_set else value
