"""Who may do what. Pages, the API and streams all ask here."""

import re
from contextlib import suppress

from attrs import evolve

from ...lab.experiment import Experiment
from ...people.person import Person
from ...tables.refusals import Refused
from ...tables.table import Table
from ...tournaments.tournament import Tournament
from ..core import Service
from .callers import Caller, key_of

_DEVICE_SECRET = re.compile(r"([a-z0-9]{1,64})\.[a-z0-9]{1,64}")


def admit(service: Service, caller: Caller, table: str | None = None) -> Caller:
    """The caller as `identify` gives them, if they may come in. They are asking for that table."""
    caller = identify(service, caller, table)
    if not service.private or (caller.person and caller.person.is_member):
        return caller
    if table and caller.token and (sponsor := _sponsor(service, caller, table)):
        return evolve(caller, sponsor=sponsor)
    raise Refused("not-invited", "This server is private. Ask its host for an invitation.")


def identify(service: Service, caller: Caller, table: str | None = None) -> Caller:
    """The caller with their person, if they are one. A cookie that was revoked counts as none."""
    secret = caller.secret
    if secret is None or (table and _is_seat_token(service, caller, table)):
        return caller
    key, named = key_of(secret), _DEVICE_SECRET.fullmatch(secret)
    person = service.people.find(named[1] if named else key)
    if person is None and not named:
        return evolve(caller, person=Person(key) if caller.token is None else None)
    if person and person.has_device(key):
        return evolve(caller, person=person)
    if caller.token is not None:
        raise Refused("unknown-token", "That token is not known, or no longer is.")
    return evolve(caller, cookie=None, person=None)


def is_admin(caller: Caller) -> bool:
    return caller.person is not None and caller.person.is_admin


def require_admin(caller: Caller) -> Person:
    if not is_admin(caller):
        raise Refused("not-yours", "Only an admin can do that.")
    return caller.require_person()


def is_organiser(caller: Caller, tournament: Tournament) -> bool:
    return caller.person_id == tournament.founded.organiser or is_admin(caller)


def require_organiser(caller: Caller, tournament: Tournament) -> None:
    caller.require_person()
    if not is_organiser(caller, tournament):
        raise Refused("not-yours", "Only the tournament's organiser can do that.")


def is_experimenter(caller: Caller, experiment: Experiment) -> bool:
    return caller.person_id == experiment.opened.owner or is_admin(caller)


def require_experimenter(caller: Caller, experiment: Experiment) -> None:
    if not is_experimenter(caller, experiment):
        raise Refused("not-yours", "Only whoever started the experiment can do that.")


def require_voice(service: Service, caller: Caller, table: Table | None = None) -> None:
    """Whether the caller may put words before others. A table's token speaks for its person."""
    seat = caller.seat_at(table) if table else None
    ids = table.player(table.holder_of(seat)).persons if table and seat is not None else ()
    ids += (caller.sponsor,) if caller.sponsor else ()
    people = [caller.person] if caller.person else map(service.people.find, ids)
    if any(person and (person.is_muted or person.is_gone) for person in people):
        raise Refused("not-yours", "An admin has muted you.")


def _is_seat_token(service: Service, caller: Caller, id: str) -> bool:
    """Such a token is nobody's device, so a program's moves need no look at a person."""
    if caller.token is not None:
        with suppress(Refused):
            table = service.tables.recent(id).table
            seat = table.seat_of(key := key_of(caller.token))
            return seat is not None and key not in table.player(seat).persons
    return False


def _sponsor(service: Service, caller: Caller, id: str) -> str | None:
    """A table's token is good for as long as its seat's person, or else its host, is a member."""
    with suppress(Refused):
        table = service.tables.load(id).table
        seat = caller.seat_at(table)
        own = () if seat is None else table.player(table.holder_of(seat)).persons
        for person in map(service.people.find, own[:1] or table.host_persons):
            if person and person.is_member and not caller.person:
                return person.id
    return None
