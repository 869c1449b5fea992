"""From what a seat sees to the rows of a network, with no knowledge of the game.

A feature is a path into the view with what is found there, hashed to a row. A list of them is kept
as bytes, two to a feature, which are quick to join and to send. The view's numbers also come first
as they are, each in a place hashed from its path, so that a network can add and compare them.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

from ...rules.bot import Sight
from ...rules.values import Action

ROWS = 1 << 15
"""Row 0 stands for no feature."""
NUMBERS = 128
NUMBER_BYTES = 4 * NUMBERS
ACTION_WIDTH = 12
"""How many features each action has."""

_MOST_ITEMS = 400
_SHORT_LIST = 8
_THRESHOLDS = (2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 80, 100, 200, 500, 1000)
_FRACTIONS = (-0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75)
_TOKEN = re.compile(r"[^\W\d]+|\d+")
_DIGITS = re.compile(r"\d+")
_LARGEST, _MOST_MEASURED = 1e9, 30
_CONTAINERS = frozenset((dict, list, tuple))

_Paths = tuple[str, ...]
"""A place in a view: its exact path, then vaguer ones that it shares with like places."""


def sight_features(sight: Sight, to_act: Sequence[int] = ()) -> bytes:
    """The features of the seat's view, notes and marks, and of who is to act."""
    found = [_scalar(("seat",), sight.seat), _scalars(("to act",), tuple(to_act))]
    numbers = array("f", bytes(NUMBER_BYTES))
    _gather(("view",), sight.view, found)
    _measure("view", sight.view, numbers)
    if sight.game.house_rules:
        _gather(("notes",), notes := sight.notes, found)
        for id, note in notes.items():
            _measure(id, list(map(float, _DIGITS.findall(note))), numbers)
    for mark in sight.marks:
        found.append(_scalars(_key(("marks",), mark.pick), (mark.text, mark.label)))
    return numbers.tobytes() + b"".join(found)


@lru_cache(maxsize=1 << 15)
def action_features(action: Action) -> bytes:
    """The features of its text, of the words and numbers in that, and of its picks."""
    names = [
        f"text={action.text}",
        *(f"word {at}={word}" for at, word in enumerate(_TOKEN.findall(action.text)[:7])),
        *(f"pick {at}={pick}" for at, pick in enumerate(action.picks[:4])),
    ]
    return _rows(names).ljust(2 * ACTION_WIDTH, b"\0")


def _measure(path: str, value: Any, numbers: "array[float]") -> None:
    """A long list or dict is a board or a history, whose numbers are seldom amounts."""
    if isinstance(value, int | float):
        if abs(value) < _LARGEST:
            numbers[crc32(path.encode(errors="replace")) % NUMBERS] += value
    elif isinstance(value, dict | list | tuple) and len(value) <= _MOST_MEASURED:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _measure(f"{path}.{key}", item, numbers)


def _gather(paths: _Paths, value: Any, found: list[bytes]) -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            _gather(_key(paths, key), item, found)
    elif not isinstance(value, list | tuple):
        found.append(_scalar(paths, value))
    elif _CONTAINERS.isdisjoint(map(type, value)):
        found.append(_scalars(paths, tuple(value)))
    else:
        found.append(_scalar(_key(paths, "length"), len(value)))
        for index, item in enumerate(value[:_MOST_ITEMS]):
            _gather(_index(paths, index, min(len(value) - index, 3)), item, found)


@lru_cache(maxsize=1 << 14)
def _key(paths: _Paths, key: Any) -> _Paths:
    """A key with a digit names one of many like things: "d4" is also on any "d" and any "4"."""
    name = str(key)
    if not any(map(str.isdigit, name)):
        return tuple(f"{path}.{name}" for path in paths)
    vague, parts = paths[:2][-1], _TOKEN.findall(name)[:3]
    shared = [f"{vague}.{at}:{part}" for at, part in enumerate(parts) if len(parts) > 1]
    return f"{paths[0]}.{name}", f"{vague}.*", *shared


@lru_cache(maxsize=1 << 14)
def _index(paths: _Paths, index: int, from_end: int) -> _Paths:
    last = [f"{paths[0]}[-{from_end}]"] if from_end < 3 else []
    return f"{paths[0]}[{index}]", f"{paths[:2][-1]}[*]", *last


@lru_cache(maxsize=1 << 16)
def _scalar(paths: _Paths, value: Any) -> bytes:
    found = _rows(path + fact for fact in _facts(value) for path in paths)
    if isinstance(value, str):
        words = tuple(int(w) if w.isdecimal() else w for w in _TOKEN.findall(value[:_MOST_ITEMS]))
        is_diagram = len(value) > 2 and " " not in value and 2 * len(set(value)) <= len(value) + 3
        if is_diagram and (not value.isalpha() or len(set(value)) <= 3):
            found += _items(f"{paths[0]}.letters", tuple(value))
        elif len(words) > 1:
            found += _items(f"{paths[0]}.words", words)
    return found


@lru_cache(maxsize=1 << 16)
def _scalars(paths: _Paths, values: tuple[Any, ...]) -> bytes:
    last = values[-1] if values else None
    summary = [f" ends {last}", f" has {len(values)} to {last}"]
    if 1 < len(values) <= _SHORT_LIST:
        summary.append(f"={values}")
    return _rows(path + fact for fact in summary for path in paths) + _items(paths[0], values)


def _items(path: str, values: tuple[Any, ...]) -> bytes:
    """What a list holds: from its front, from its end, and in any order."""
    found = [_item(path, at, value) for at, value in enumerate(values[:_MOST_ITEMS])]
    if len(values) > 1:
        found += [_item(path, -at, values[-at]) for at in range(1, min(len(values), 4) + 1)]
        found.append(_item(path, "length", len(values)))
    found += [_count(path, value, count) for value, count in Counter(values).items()]
    return b"".join(found[: 2 * _MOST_ITEMS])


@lru_cache(maxsize=1 << 16)
def _item(path: str, at: int | str, value: Any) -> bytes:
    if isinstance(value, str) and len(value) > 1:
        return _scalar((f"{path}[{at}]",), value)
    return _rows(f"{path}[{at}]{fact}" for fact in _facts(value))


@lru_cache(maxsize=1 << 16)
def _count(path: str, value: Any, count: int) -> bytes:
    return _rows(f"{path} holds {n} of {value}" for n in (1, *_THRESHOLDS) if count >= n)


def _facts(value: Any) -> Iterator[str]:
    """A number is also known by what it exceeds, so that near ones are alike."""
    if not isinstance(value, int | float):
        yield f"={value}"
        return
    # The caches take True, 1 and 1.0 for the same, so all three must read alike.
    if value % 1:
        yield from (f">{fraction}" for fraction in _FRACTIONS if value > fraction)
    else:
        yield f"={int(value)}"
    sign = "<=-" if value < 0 else ">="
    yield from (f"{sign}{threshold}" for threshold in _THRESHOLDS if abs(value) >= threshold)


def _rows(names: Iterable[str]) -> bytes:
    hashes = (crc32(name.encode(errors="replace")) for name in names)
    return array("H", [1 + each % (ROWS - 1) for each in hashes]).tobytes()
