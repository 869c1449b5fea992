"""People coming and going, and their names."""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve, frozen

from ...people import commands
from ...people.events import Arrived, Deleted, DeviceAdded
from ...people.person import Person
from ...rules.values import Event
from ...storage import keys
from ...storage.indexes import member_name
from ...tables.refusals import Refused
from ..core import Service
from ..ratings.ladders import Rating, ratings_of
from ..tables.sitting import checked_name
from . import access, invitations
from .callers import ID_LENGTH, TOKEN_LENGTH, Caller, device_secret, key_of
from .inbox import acquaintances
from .kind import EVERYONE, MEMBERS, Card, cards

FIRST_BROWSER = "First browser"
PEOPLE_PAGE = 100


@frozen
class Profile:
    id: str
    name: str
    bot: bool
    ratings: dict[str, Rating]


@frozen
class Arrival:
    id: str
    token: str


def create(
    service: Service, caller: Caller, name: str, is_program: bool, invitation: str | None
) -> Arrival:
    """A person with a token, for the API."""
    if invitation is None and service.private:
        raise Refused("not-invited", "This server is private: give an invitation.", "invitation")
    name = checked_name(service.registry, name)
    service.rates.change(caller)
    id = caller.generate_id(service.store, "person", ID_LENGTH)
    token = device_secret(id, caller.generate_id(service.store, "device", TOKEN_LENGTH))
    if known := service.people.find(id):
        caller.require_same_request(known.request)
    admitted = () if invitation is None else (invitations.use(service, invitation, id),)
    device = DeviceAdded(key_of(token), "API token")
    person = service.people.begin(id, Arrived(name, is_program, caller.digest), device, *admitted)
    caller.require_same_request(person.request)
    return Arrival(id, token)


def remember(service: Service, caller: Caller, name: str | None = None) -> Caller:
    """The caller once their person is stored, under that name if one is given. It may be empty."""
    person = caller.require_person()
    if name and name != person.name:
        name = checked_name(service.registry, name)
    if not person.since:
        service.rates.change(caller)
        first = DeviceAdded(person.id, caller.device or FIRST_BROWSER)
        person = service.people.begin(person.id, Arrived(name or "", False), first)
    if name is not None and name != person.name and not person.is_muted:
        person = change(service, evolve(caller, person=person), lambda p: commands.rename(p, name))
    return evolve(caller, person=person)


def change(
    service: Service, caller: Caller, command: Callable[[Person], Sequence[Event]]
) -> Person:
    """Apply a command to the caller's own person."""
    id = remember(service, caller).require_person().id
    service.rates.change(caller)
    return service.people.do(id, lambda person: command(_present(person)))


def rename(service: Service, caller: Caller, typed: str) -> None:
    access.require_voice(service, caller)
    remember(service, caller, checked_name(service.registry, typed))


def accept_invitation(service: Service, caller: Caller, code: str, typed: str) -> None:
    """For a browser, which stays the person that it was."""
    name = checked_name(service.registry, typed)
    service.rates.change(caller)
    admitted = invitations.use(service, code, caller.require_person().id)
    change(service, remember(service, caller, name), lambda person: [admitted])


def delete(service: Service, caller: Caller) -> None:
    change(service, caller, lambda person: [Deleted()])


def load(service: Service, id: str) -> Person:
    return _present(service.people.load(id))


def profile(service: Service, person: Person) -> Profile:
    return Profile(person.id, person.shown_name, person.is_program, ratings_of(service, person.id))


def listed(service: Service, cursor: str | None = None) -> tuple[list[Card], str | None]:
    """A page of the club, newest first, and the cursor of the next."""
    index = MEMBERS if service.private else EVERYONE
    members = service.store.page(index, cursor, PEOPLE_PAGE + 1)
    ids = [keys.kind_and_id(member_name(member))[1] for member in members[:PEOPLE_PAGE]]
    found = list(cards(service.store, ids).values())
    return found, members[-2] if len(members) > PEOPLE_PAGE else None


def challengeable(service: Service, caller: Caller, also: Iterable[str] = ()) -> list[Card]:
    """Who a form offers a seat: the caller's opponents or, in a private club, its members."""
    own = caller.person_id or ""
    if service.private:
        found = {card.id: card for card in listed(service)[0]}
    else:
        is_known = caller.person and caller.person.since
        found = cards(service.store, acquaintances(service, own)) if is_known else {}
    found |= cards(service.store, [id for id in also if id.isalnum() and id.isascii()])
    return sorted((c for c in found.values() if c.id != own), key=lambda c: c.name.casefold())


def _present(person: Person) -> Person:
    if person.is_gone:
        raise Refused("not-found", "That person has left.")
    return person
