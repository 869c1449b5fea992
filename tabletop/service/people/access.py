"""Who may do what. Pages, the API and streams all ask here."""

import re
from contextlib import suppress

from attrs import evolve

from ...lab.experiment import Experiment
from ...people.person import Person
from ...tables.log import Log
from ...tables.refusals import Refused
from ...tables.table import Table
from ...tournaments.tournament import Tournament
from ..core import Service
from .callers import Caller, key_of

_DEVICE_SECRET = re.compile(r"([a-z0-9]{1,64})\.[a-z0-9]{1,64}")
_MOST_MERGES = 50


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
    if secret is None or (table and _is_table_token(service, caller, table)):
        return caller
    key, named = key_of(secret), _DEVICE_SECRET.fullmatch(secret)
    person = service.people.find(named[1] if named else key)
    if person is None and not named:
        return evolve(caller, person=Person(key) if caller.token is None else None)
    if person and person.has_device(key):
        return evolve(caller, person=person)
    if caller.token is not None:
        raise _unknown_token()
    return evolve(caller, cookie=None, person=None)


def present_person(service: Service, id: str) -> Person | None:
    """Who somebody is now, after any merges; None if they are gone."""
    for _ in range(_MOST_MERGES):
        person = service.people.find(id) or Person(id)
        if person.merged_into is None:
            return None if person.is_gone else person
        id = person.merged_into
    return None


def revoked_keys(log: Log, person: Person) -> set[str]:
    """The keys at a table that a device which the person has removed could have made or known."""
    table, held = log.table, set[str]()
    seats = ((player.keys, player.persons) for player in table.players if player)
    for keys, persons in (*seats, (table.hosts, table.host_persons)):
        if person.id in persons:
            held |= set(keys) - set(persons[: persons.index(person.id) + 1])
    if not held or (person.is_gone and not person.merged_into):
        return held
    if not person.distrusted_at:
        return set()
    earlier = (each for each in reversed(log.tables) if each.time <= person.distrusted_at)
    then = next(earlier, log.tables[0])
    return held & {*then.hosts, *(key for player in then.players if player for key in player.keys)}


def is_admin(caller: Caller) -> bool:
    return caller.person is not None and caller.person.is_admin


def require_admin(caller: Caller) -> Person:
    if not is_admin(caller):
        raise Refused("not-yours", "Only an admin can do that.")
    return caller.require_person()


def is_organiser(caller: Caller, tournament: Tournament) -> bool:
    return caller.person_id == tournament.organiser or is_admin(caller)


def require_organiser(caller: Caller, tournament: Tournament) -> None:
    caller.require_person()
    if not is_organiser(caller, tournament):
        raise Refused("not-yours", "Only the tournament's organiser can do that.")


def is_experimenter(caller: Caller, experiment: Experiment) -> bool:
    own = (caller.person.id, *caller.person.former_ids) if caller.person else ()
    return experiment.opened.owner in own or is_admin(caller)


def require_experimenter(caller: Caller, experiment: Experiment) -> None:
    if not is_experimenter(caller, experiment):
        raise Refused("not-yours", "Only whoever started the experiment can do that.")


def require_voice(service: Service, caller: Caller, table: Table | None = None) -> None:
    """Whether the caller may put words before others. A table's token speaks for its person."""
    seat = caller.seat_at(table) if table else None
    ids = table.player(table.holder_of(seat)).persons if table and seat is not None else ()
    ids += (caller.sponsor,) if caller.sponsor else ()
    people = [caller.person] if caller.person else (present_person(service, id) for id in ids)
    if any(person is None or person.is_muted for person in people):
        raise Refused("not-yours", "An admin has muted you.")


def _is_table_token(service: Service, caller: Caller, id: str) -> bool:
    """Such a token is nobody's device. It dies with a removed device, before the table hears."""
    if caller.token is None:
        return False
    try:
        log, key = service.tables.recent(id), key_of(caller.token)
    except Refused:
        return False
    table, seat = log.table, log.table.seat_of(key)
    persons = table.host_persons if seat is None else table.player(seat).persons
    if key in persons or (seat is None and key not in table.hosts):
        return False
    if any(each and key in revoked_keys(log, each) for each in map(service.people.find, persons)):
        raise _unknown_token()
    return True


def _unknown_token() -> Refused:
    return Refused("unknown-token", "That token is not known, or no longer is.")


def _sponsor(service: Service, caller: Caller, id: str) -> str | None:
    """A table's token is good for as long as its seat's person, or else its host, is a member."""
    with suppress(Refused):
        table = service.tables.load(id).table
        seat = caller.seat_at(table)
        own = () if seat is None else table.player(table.holder_of(seat)).persons
        for person in (present_person(service, each) for each in own[:1] or table.host_persons):
            if person and person.is_member and not caller.person:
                return person.id
    return None
