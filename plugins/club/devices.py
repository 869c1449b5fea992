"""One person on several devices."""

from functools import partial

from attrs import evolve

from tabletop import Event
from tabletop.extend import Caller, Service, key_of, own_tables

from . import commands, people
from .access import device_secret
from .logs import Profiles
from .people import TOKEN_LENGTH
from .profile import Profile


def new_link(service: Service, caller: Caller) -> str:
    """The code that adds one device. A retry is given the same one."""
    code, now = _new_code(service, caller), service.now()
    people.change(service, caller, lambda person: commands.make_link(person, key_of(code), now))
    return code


def new_recovery(service: Service, caller: Caller) -> str:
    code, device = _new_code(service, caller), key_of(str(caller.secret))
    people.change(service, caller, lambda p: commands.set_recovery(p, key_of(code), device))
    return code


def owner_of(service: Service, code: str) -> Profile:
    """Whose link it is, if it can still be used."""
    person = service.logs(Profiles).find(code.partition(".")[0]) or Profile("")
    commands.require_link(person, key_of(code), service.now())
    return person


def add(service: Service, caller: Caller, code: str) -> str:
    """The cookie with which this browser is the link's owner. A retry is given the same one."""
    service.rates.change(caller)
    id, now = code.partition(".")[0], service.now()
    if caller.person_id == id:
        return str(caller.cookie)
    if service.logs(Profiles).find(id) is None:
        raise commands.dead_link()
    # The link stands for the caller, whose old cookie is void by the time of a retry.
    holder = evolve(caller, token=code, cookie=None, person=None)
    cookie = device_secret(id, holder.generate_id(service.store, "device", TOKEN_LENGTH))
    link, key = key_of(code), key_of(cookie)
    old = service.logs(Profiles).find(caller.person.id) if caller.person else None

    def take_in(person: Profile) -> list[Event]:
        events = commands.add_device(person, link, key, people.device_label(caller), now)
        return events + (commands.absorb(person, old, key) if old and not old.devices[1:] else [])

    service.logs(Profiles).do(id, take_in)
    if caller.person:
        # A browser that has only hosted or imported has tables, though nothing is stored of it.
        own = partial(own_tables, service, caller.person.id)
        if old or any(own("open")) or any(own("finished")):
            old_id = people.store(service, caller).id
            leaving = partial(commands.give_up_device, key=key_of(str(caller.secret)), into=id)
            service.logs(Profiles).do(old_id, leaving)
    return cookie


def remove(service: Service, caller: Caller, key: str) -> None:
    people.change(service, caller, lambda person: commands.remove_device(person, key))


def _new_code(service: Service, caller: Caller) -> str:
    secret = caller.generate_id(service.store, f"link {caller.secret}", TOKEN_LENGTH)
    return device_secret(caller.require_person().id, secret)
