"""People coming and going, and their names."""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve

from tabletop import Event
from tabletop.extend import Caller, Refused, Service, authorize, checked_name, key_of, remember

from . import commands, invitations
from .access import device_secret
from .events import Admitted, Arrived, Deleted, DeviceAdded
from .inbox import acquaintances
from .logs import EVERYONE, MEMBERS, Card, Profiles
from .profile import Profile, profile_of

FIRST_BROWSER = "First browser"
PEOPLE_PAGE = 100
TOKEN_LENGTH = 32

_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Windows": "Windows"}
_SYSTEMS |= {"Macintosh": "a Mac", "CrOS": "a Chromebook", "Linux": "Linux"}


def create(
    service: Service, caller: Caller, name: str, is_program: bool, invitation: str | None
) -> tuple[str, str]:
    """A person for the API: their id and their token."""
    if invitation is None and service.private:
        raise Refused("not-invited", "This server is private: give an invitation.", "invitation")
    name, profiles = checked_name(service, name), service.logs(Profiles)
    service.rates.change(caller)
    id = caller.generate_id(service.store, "person")
    token = device_secret(id, caller.generate_id(service.store, "device", TOKEN_LENGTH))
    if known := profiles.find(id):
        caller.require_same_request(known.request)
    admitted = () if invitation is None else (invitations.use(service, invitation, id),)
    device = DeviceAdded(key_of(token), "API token")
    profile = profiles.begin(id, Arrived(name, is_program, caller.digest), device, *admitted)
    caller.require_same_request(profile.request)
    return id, token


def store(service: Service, caller: Caller, name: str | None = None) -> Profile:
    """The caller's profile once it is stored, under that name if one is given."""
    profile = profile_of(caller)
    if not profile.since:
        service.rates.change(caller)
        # Somebody whom another plugin has signed in comes with a name, and may be a member.
        admitted = [Admitted(is_admin=False)] if profile.is_member else []
        arrived = Arrived(name or profile.name, False)
        first = DeviceAdded(profile.id, device_label(caller))
        profile = service.logs(Profiles).begin(profile.id, arrived, first, *admitted)
    if name is None or name == profile.name or profile.is_muted:
        return profile
    return change(service, evolve(caller, person=profile), lambda p: commands.rename(p, name))


def change(
    service: Service, caller: Caller, command: Callable[[Profile], Sequence[Event]]
) -> Profile:
    """Apply a command to the caller's own profile."""
    id = store(service, caller).id
    service.rates.change(caller)
    return service.logs(Profiles).do(id, lambda profile: command(_present(profile)))


def rename(service: Service, caller: Caller, typed: str) -> None:
    authorize(service, caller, "speak")
    store(service, caller, checked_name(service, typed))


def accept_invitation(service: Service, caller: Caller, code: str, typed: str) -> None:
    """For a browser, which stays the person that it was."""
    name = checked_name(service, typed)
    service.rates.change(caller)
    admitted = invitations.use(service, code, caller.require_person().id)
    change(service, remember(service, caller, name), lambda profile: [admitted])


def delete(service: Service, caller: Caller) -> None:
    change(service, caller, lambda profile: [Deleted()])


def load(service: Service, id: str) -> Profile:
    return _present(service.logs(Profiles).load(id))


def listed(service: Service, cursor: str | None = None) -> tuple[list[Card], str | None]:
    """A page of the club, newest first, and the cursor of the next."""
    index = MEMBERS if service.private else EVERYONE
    return service.logs(Profiles).page([index], Card, PEOPLE_PAGE, cursor)


def challengeable(service: Service, caller: Caller, also: Iterable[str] = ()) -> list[Card]:
    """Who a form offers a seat: the caller's opponents or, in a private club, its members."""
    own, ids = profile_of(caller), set(also)
    found = {card.id: card for card in listed(service)[0]} if service.private else {}
    if own.since and not service.private:
        ids |= acquaintances(service, own.id)
    stored = filter(None, map(service.logs(Profiles).find, ids))
    found |= {each.id: Card.of(each) for each in stored if not each.is_gone}
    return sorted((c for c in found.values() if c.id != own.id), key=lambda c: c.name.casefold())


def device_label(caller: Caller) -> str:
    """A name for the list of devices. It is only a guess, and nothing hangs on it."""
    agent = caller.headers.get("User-Agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in agent), None)
    return f"{browser} on {system}" if system else browser


def _present(profile: Profile) -> Profile:
    if profile.is_gone:
        raise Refused("not-found", "That person has left.")
    return profile
