"""People and invitations as kinds of log."""

from collections.abc import Hashable, Iterable, Iterator

import msgspec

from ...people.events import PERSON_EVENTS
from ...people.invitation import INVITATION_EVENTS, Invitation
from ...people.person import Person
from ...storage import keys
from ...storage.indexes import UNLISTED, Listing, member_of
from ...storage.store import Store
from ...tables.commits import encode
from ..event_logs import EventKind, Timed

PERSON = "person"
PERSON_CHANGED = "person-changed"
"""In a way that their tables must follow."""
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


_decode_card = msgspec.json.Decoder(Card).decode


class PersonKind(EventKind[Person]):
    name = PERSON
    events = PERSON_EVENTS

    def after(self, id: str, before: Person | None, events: Iterable[Timed]) -> Person:
        person = before or Person(id)
        for event, time in events:
            person = person.after(event, time)
        return person

    def listing(self, id: str, log: Person) -> Listing:
        member = member_of(keys.log_name(PERSON, id), log.since)
        if log.is_gone:
            return Listing(member, frozenset())
        card = Card(id, log.shown_name, log.is_program, log.is_member, log.is_admin, log.is_muted)
        indexes = {EVERYONE, MEMBERS} if log.is_member else {EVERYONE}
        return Listing(member, frozenset(indexes), summary=encode(card))

    def news(self, before: Person | None, after: Person) -> Iterator[str]:
        if before and _known_at_tables(before) != _known_at_tables(after):
            yield PERSON_CHANGED


class InvitationKind(EventKind[Invitation]):
    name = "invitation"
    events = INVITATION_EVENTS

    def after(self, id: str, before: Invitation | None, events: Iterable[Timed]) -> Invitation:
        invitation = before or Invitation()
        for event, time in events:
            invitation = invitation.after(event, time)
        return invitation

    def listing(self, id: str, log: Invitation) -> Listing:
        return UNLISTED


def cards(store: Store, ids: Iterable[str]) -> dict[str, Card]:
    names = [keys.log_name(PERSON, id) for id in ids]
    found = (_decode_card(stored) for _, stored in store.summaries(names) if stored)
    return {card.id: card for card in found}


def _known_at_tables(person: Person) -> Hashable:
    return person.name, bool(person.subscriptions), person.is_gone, person.distrusted_at
