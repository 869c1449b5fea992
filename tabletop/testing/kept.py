"""Checks of what rules keep on `self`, where undo, replay and other processes cannot follow."""

import inspect
import re
from functools import cached_property
from typing import TypeAlias

from ..rules.game import Game, Position
from .faults import own_classes

Kept: TypeAlias = dict[str, str]
"""A short text for each attribute, under a name such as `Race.last`."""

_IGNORED = {"options", "memory", "seats", "_inner", "_abc_impl", "lessons"}
"""The core's and Python's own, and the lessons, which are long and take no part in play."""
_LARGEST = 100
"""A cache may grow large, so beyond this many items only their number is compared."""


def kept_by(position: Position) -> Kept:
    """What the position's rules hold on their instances and classes."""
    kept = {}
    for rules in (position.game.ruleset, *position._layers):
        cls = type(rules)
        for holder in (*reversed(own_classes(cls)), rules):
            for name, value in vars(holder).items():
                if name.startswith("__") or name in _IGNORED:
                    continue
                if inspect.isroutine(value) or isinstance(
                    getattr(cls, name, None), cached_property
                ):
                    continue
                kept[f"{cls.__name__}.{name}"] = _text(value)
    return kept


def changed(before: Kept, after: Kept) -> list[str]:
    return [name for name in after if before.get(name) != after[name]]


def afresh(game: Game) -> Game:
    """The same game, on a ruleset that has kept nothing yet."""
    return Game(type(game.ruleset)(game.ruleset.options, game.seats), game.chosen)


def moved_to(game: Game, position: Position) -> Position:
    """The same state and memories, under other instances of the rules."""
    return Position(game, position.state, game._wrap(position.memories.values()))


def _text(value: object) -> str:
    if isinstance(value, dict | list | set | tuple) and len(value) > _LARGEST:
        return f"{len(value)} items"
    return re.sub(r" at 0x\w+", "", repr(value))
