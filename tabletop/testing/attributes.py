"""What rules keep on `self`, where undo, replay and other processes cannot follow."""

import inspect
import re
from functools import cached_property
from typing import TypeAlias

from ..rules.game import Game, Position
from .faults import own_classes

Attributes: TypeAlias = dict[str, str]
"""A short text for each attribute, under a name such as `Race.last`."""

_IGNORED = {"options", "memory", "seats", "_inner", "_abc_impl", "lessons"}
"""The core's and Python's own, and the lessons, which are long and take no part in play."""
_LARGEST = 100
"""A cache may grow large, so beyond this many items only their number is compared."""


def attributes_of(position: Position) -> Attributes:
    """What the position's rules hold on their instances and classes."""
    found = {}
    for rules in (position.game.ruleset, *position._layers):
        cls = type(rules)
        for holder in (*reversed(own_classes(cls)), rules):
            for name, value in vars(holder).items():
                is_cached = isinstance(getattr(cls, name, None), cached_property)
                is_ignored = name.startswith("__") or name in _IGNORED
                if not (is_cached or is_ignored or inspect.isroutine(value)):
                    found[f"{cls.__name__}.{name}"] = _text(value)
    return found


def changed(before: Attributes, after: Attributes) -> list[str]:
    return [name for name in after if before.get(name) != after[name]]


def fresh_copy(game: Game) -> Game:
    """The same game, on a ruleset that has kept nothing yet."""
    return Game(type(game.ruleset)(game.ruleset.options, game.seats), game.chosen)


def on_fresh_rules(position: Position) -> Position:
    """The same state and memories, under other instances of the rules."""
    game = fresh_copy(position.game)
    return Position(game, position.state, game._wrap(position.memories.values()))


def _text(value: object) -> str:
    if isinstance(value, dict | list | set | tuple) and len(value) > _LARGEST:
        return f"{len(value)} items"
    return re.sub(r" at 0x\w+", "", repr(value))
