"""Seating a person, with what the table must know of them."""

from ...rules.values import Event
from ...tables import seating
from ...tables.commits import Change
from ...tables.events import KeyAdded, ProfileChanged
from ...tables.table import Table
from ..callers import Person, new_seed


def seat_person(table: Table, seat: int, person: Person, name: str | None = None) -> Change:
    """Under their own name; `name` serves only for somebody who has none."""
    seating.require_unseated(table, person.id)
    name = person.name or name or f"Guest {seat + 1}"
    events: list[Event] = [KeyAdded(seat, person.id, browser=True)]
    if person.is_program or person.wants_reminders:
        events.append(ProfileChanged(seat, name, person.is_program, person.wants_reminders))
    return seating.with_events(seating.sit(table, seat, name, None, new_seed()), *events)
