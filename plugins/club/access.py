"""Who a caller is, and what a muted person or a flood of challenges may not do."""

import re
from typing import Any

from attrs import asdict, evolve

from tabletop.extend import Caller, Person, Refused, Service, Table, key_of, present_person

from .inbox import MAX_CHALLENGES, count_challenges
from .logs import Profiles
from .profile import Profile

_DEVICE_SECRET = re.compile(r"([a-z0-9]{1,64})\.[a-z0-9]{1,64}")


def device_secret(person: str, secret: str) -> str:
    """The cookie or token of any device but a first browser. It says whose log to look in."""
    return f"{person}.{secret}"


def identify(service: Service, caller: Caller) -> Profile | None:
    if caller.person:
        return _vouched_for(service, caller.person)
    if (secret := caller.secret) is None:
        return None
    key, named = key_of(secret), _DEVICE_SECRET.fullmatch(secret)
    profile = service.logs(Profiles).find(named[1] if named else key)
    if profile is None and not named:
        return Profile(key) if caller.token is None else None
    return profile if profile and profile.has_device(key) else Profile(key, is_gone=True)


def _vouched_for(service: Service, person: Person) -> Profile:
    """Another plugin has said who this is. What the club knows of them is added."""
    if (stored := service.logs(Profiles).find(person.id)) is None:
        return Profile(**asdict(person, recurse=False))
    is_member, is_admin = stored.is_member or person.is_member, stored.is_admin or person.is_admin
    return evolve(stored, is_member=is_member, is_admin=is_admin)


def refusal(service: Service, caller: Caller, verb: str, subject: Any) -> Refused | None:
    if verb == "speak" and _is_muted(service, caller, subject):
        return Refused("not-yours", "An admin has muted you.")
    if verb != "challenge":
        return None
    why = "You are challenging people too fast. Try again in a minute."
    service.rates.spend(caller.household, "challenges", "60/minute", why)
    if caller.address and count_challenges(service, subject.id) >= MAX_CHALLENGES:
        why = f"{subject.shown_name} has too many challenges waiting."
        return Refused("too-fast", why, "seats")
    return refusal(service, caller, "speak", None)


def _is_muted(service: Service, caller: Caller, table: Table | None) -> bool:
    """A table's token speaks for the people at its seat."""
    seat = caller.seat_at(table) if table else None
    ids = table.player(table.holder_of(seat)).persons if table and seat is not None else ()
    ids += (caller.sponsor,) if caller.sponsor else ()
    people = [caller.person] if caller.person else (present_person(service, id) for id in ids)
    return any(each is None or (isinstance(each, Profile) and each.is_muted) for each in people)
