"""Events: facts with a stable name and a version, and their stored form."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar, dataclass_transform

import attrs

from .converter import from_plain, to_plain
from .values import Event
from .watchdog import LIMIT, call_within

T = TypeVar("T")
Upcast: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
StoredEvent: TypeAlias = tuple[str, int, dict[str, Any]]
"""An event's name, its version and its fields."""

NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")


@attrs.frozen
class _Declaration:
    name: str
    version: int
    upcast: Mapping[int, Upcast]


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def event(
    name: str, *, version: int = 1, upcast: Mapping[int, Upcast] | None = None
) -> Callable[[type[T]], type[T]]:
    """A decorator that makes a frozen attrs class, which is stored under `name`.

    Fields hold numbers, strings, booleans, None, `Literal`s, tuples, dicts with string keys, and
    frozen attrs classes of these. Annotate them exactly, since nothing is coerced when read back.
    To change the fields, raise `version` and give `upcast[n]`, which turns the fields of version n
    into those of version n + 1.

    >>> @event("marked")
    ... class Marked:
    ...     cell: int
    >>> Marked(4)
    Marked(cell=4)
    """
    if not isinstance(name, str) or not NAME.fullmatch(name):
        raise ValueError('an event needs a lower-case name, as in @event("marked")')
    if gaps := set(range(1, version)) - set(upcast or {}):
        raise ValueError(f"the event {name} has no upcast from version {min(gaps)}")

    def declare(cls: type[T]) -> type[T]:
        cls.__event__ = _Declaration(name, version, upcast or {})  # type: ignore[attr-defined]
        return attrs.frozen(cls)

    return declare


class NewerEvent(ValueError):
    """The event was stored by a later version of the code that owns it."""


class EventTypes:
    """The events that one log may hold, by stored name."""

    def __init__(self, by_prefix: Mapping[str, Iterable[type]]) -> None:
        self._classes: dict[str, Any] = {}
        for prefix, classes in by_prefix.items():
            for cls in classes:
                if "__event__" not in vars(cls):
                    raise ValueError(f"{cls.__name__} is not declared with @event")
                name = prefix + vars(cls)["__event__"].name
                if self._classes.setdefault(name, cls) is not cls:
                    raise ValueError(f"two events are called {name}")
        # A house rule may list its ruleset's events again; the first name is the stored one.
        self._names = {cls: name for name, cls in reversed(self._classes.items())}

    def dump(self, event: Event) -> StoredEvent:
        if type(event) not in self._names:
            raise ValueError(f"{type(event).__name__} is not listed in `events`")
        return self._names[type(event)], event.__event__.version, to_plain(event)

    def load(self, stored: StoredEvent) -> Event:
        name, version, fields = stored
        if name not in self._classes or version < 1:
            raise ValueError(f"there is no event called {name[:60]} at version {version}")
        cls = self._classes[name]
        declared: _Declaration = cls.__event__
        if version > declared.version:
            raise NewerEvent(f"the event {name} has version {version}, not {declared.version}")
        for older in range(version, declared.version):
            fields = call_within(LIMIT, declared.upcast[older], dict(fields))
        return from_plain(fields, cls)
