"""One person on several devices."""

from contextlib import suppress
from itertools import chain, islice

from ...people import commands
from ...people.person import Person
from ...tables import seating
from ...tables.commits import Change
from ...tables.log import Log
from ...tables.refusals import Refused
from ..core import Service
from ..tables.commands import execute
from . import profiles
from .callers import TOKEN_LENGTH, Caller, device_secret, key_of, random_name
from .inbox import table_ids

TABLES_BROUGHT = 200
"""How many of its own tables a browser brings along when it becomes another person's."""


def new_link(service: Service, caller: Caller) -> str:
    """The code that adds one device."""
    code, now = _new_secret(caller.require_person().id), service.store.now()
    profiles.change(service, caller, lambda person: commands.make_link(person, key_of(code), now))
    return code


def new_recovery(service: Service, caller: Caller) -> str:
    code, device = _new_secret(caller.require_person().id), key_of(str(caller.secret))
    profiles.change(service, caller, lambda p: commands.set_recovery(p, key_of(code), device))
    return code


def owner_of(service: Service, code: str) -> Person:
    """Whose link it is, if it can still be used."""
    person = service.people.find(code.partition(".")[0]) or Person("")
    commands.require_link(person, key_of(code), service.store.now())
    return person


def add(service: Service, caller: Caller, code: str) -> str:
    """The cookie with which this browser is the link's owner. A retry is given the same one."""
    service.rates.change(caller)
    id, now = code.partition(".")[0], service.store.now()
    if caller.person_id == id:
        return str(caller.cookie)
    if service.people.find(id) is None:
        raise commands.dead_link()
    cookie = device_secret(id, caller.generate_id(service.store, f"device {code}", TOKEN_LENGTH))
    link, key = key_of(code), key_of(cookie)
    service.people.do(id, lambda person: commands.add_device(person, link, key, caller.device, now))
    if caller.person:
        _bring_tables(service, caller.person.id, id)
    return cookie


def remove(service: Service, caller: Caller, key: str) -> None:
    profiles.change(service, caller, lambda person: commands.remove_device(person, key))


def _bring_tables(service: Service, old: str, new: str) -> None:
    def follow(log: Log, now: int) -> Change | None:
        table = log.table
        if (seat := table.seat_of(old)) is not None:
            return seating.add_key(table, seat, new, is_person=True)
        is_needed = table.is_host(old) and not table.is_host(new)
        return seating.add_host_key(table, new, is_person=True) if is_needed else None

    ids = chain(table_ids(service, old, finished=False), table_ids(service, old, finished=True))
    for id in list(islice(ids, TABLES_BROUGHT)):
        # The two may have played each other there.
        with suppress(Refused):
            execute(service, id, follow)


def _new_secret(person: str) -> str:
    return device_secret(person, random_name(TOKEN_LENGTH))
