"""Seating a person, with what the table must know of them."""

from ...people.person import Person
from ...rules.registry import Registry
from ...rules.values import Event
from ...tables import seating
from ...tables.commits import Change
from ...tables.events import Introduced, KeyAdded
from ...tables.names import clean_name
from ...tables.table import Table
from ..people.callers import new_seed


def checked_name(registry: Registry, typed: str) -> str:
    levels = {level for bot in registry.bots for level in bot.levels}
    return clean_name(typed, map(seating.bot_name, levels))


def seat_person(table: Table, seat: int, person: Person, name: str | None = None) -> Change:
    """Under their own name; `name` serves only for somebody who has none."""
    seating.require_unseated(table, person.id)
    name = person.name or name or f"Guest {seat + 1}"
    events: list[Event] = [KeyAdded(seat, person.id, browser=True)]
    if person.is_program or person.subscriptions:
        events.append(Introduced(seat, name, person.is_program, bool(person.subscriptions)))
    return seating.with_events(seating.sit(table, seat, name, None, new_seed()), *events)
