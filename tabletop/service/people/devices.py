"""One person on several devices."""

from contextlib import suppress
from functools import partial

from attrs import evolve

from ...people import commands
from ...people.person import Person
from ...rules.errors import PluginError
from ...rules.values import Event
from ...storage.connection import REDIS_ERRORS
from ...tables.refusals import Refused
from ..core import Service
from . import profiles
from .callers import TOKEN_LENGTH, Caller, device_secret, key_of
from .following import follow
from .inbox import table_ids


def new_link(service: Service, caller: Caller) -> str:
    """The code that adds one device. A retry is given the same one."""
    code, now = _new_code(service, caller), service.store.now()
    profiles.change(service, caller, lambda person: commands.make_link(person, key_of(code), now))
    return code


def new_recovery(service: Service, caller: Caller) -> str:
    code, device = _new_code(service, caller), key_of(str(caller.secret))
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
    # The link stands for the caller, whose old cookie is void by the time of a retry.
    holder = evolve(caller, token=code, cookie=None, person=None)
    cookie = device_secret(id, holder.generate_id(service.store, "device", TOKEN_LENGTH))
    link, key = key_of(code), key_of(cookie)
    old = service.people.find(caller.person.id) if caller.person else None

    def take_in(person: Person) -> list[Event]:
        events = commands.add_device(person, link, key, caller.device, now)
        return events + (commands.absorb(person, old, key) if old and not old.devices[1:] else [])

    service.people.do(id, take_in)
    if caller.person:
        # A browser that has only hosted or imported has tables, though nothing is stored of it.
        has_tables = any(any(table_ids(service, caller.person.id, x)) for x in (False, True))
        if old or has_tables:
            old_id = profiles.remember(service, caller).require_person().id
            leaving = partial(commands.give_up_device, key=key_of(str(caller.secret)), into=id)
            service.people.do(old_id, leaving)
            _hurry(service, old_id)
    return cookie


def remove(service: Service, caller: Caller, key: str) -> None:
    person = profiles.change(service, caller, lambda person: commands.remove_device(person, key))
    _hurry(service, person.id)


def _hurry(service: Service, id: str) -> None:
    """The reaction would do this, and reports what fails, but somebody is waiting for it."""
    with suppress(Refused, PluginError, *REDIS_ERRORS):
        follow(service, id)


def _new_code(service: Service, caller: Caller) -> str:
    secret = caller.generate_id(service.store, f"link {caller.secret}", TOKEN_LENGTH)
    return device_secret(caller.require_person().id, secret)
