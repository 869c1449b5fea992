"""People as a kind of log."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import msgspec

from tabletop.extend import Listing, LogKind, revoked_index

from .events import PERSON_EVENTS
from .profile import Profile

PERSON_CHANGED = "person-changed"
"""In a way that their tables, and whatever else names them, must follow."""
EVERYONE = "people"
MEMBERS = "people:members"


class Card(msgspec.Struct, frozen=True, array_like=True):
    """What a list needs of a person. Somebody who is gone has none."""

    id: str
    name: str
    is_program: bool
    is_member: bool
    is_admin: bool
    is_muted: bool

    @classmethod
    def of(cls, p: Profile) -> "Card":
        return cls(p.id, p.shown_name, p.is_program, p.is_member, p.is_admin, p.is_muted)


class Profiles(LogKind[Profile]):
    name = "person"
    events = PERSON_EVENTS

    def after(self, id: str, before: Profile | None, events: Iterable[Any]) -> Profile:
        profile = before or Profile(id)
        for event, time in events:
            profile = profile.after(event, time)
        return profile

    def listing(self, id: str, log: Profile) -> Listing:
        # The id is the hash of their first browser's cookie, which the core alone would let in.
        indexes = [] if log.has_device(id) or len(id) < 32 else [revoked_index(id)]
        if log.is_gone:
            return self.listed(id, log.since, indexes, audience=[id])
        indexes += [EVERYONE, MEMBERS] if log.is_member else [EVERYONE]
        return self.listed(id, log.since, indexes, Card.of(log), audience=[id])

    def topics(self, before: Profile | None, after: Profile) -> Iterator[str]:
        if before and _known_at_tables(before) != _known_at_tables(after):
            yield PERSON_CHANGED


def _known_at_tables(profile: Profile) -> Hashable:
    return profile.name, profile.wants_reminders, profile.is_gone, profile.distrusted_at
