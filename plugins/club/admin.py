"""What an admin does to people."""

from collections.abc import Callable, Sequence

from tabletop import Event
from tabletop.extend import Caller, Refused, Service, checked_name

from . import invitations
from .events import Muted, Removed, Renamed
from .logs import Profiles
from .profile import Profile


def invite(service: Service, caller: Caller, is_admin: bool) -> str:
    admin = caller.require_admin()
    service.rates.change(caller)
    return invitations.issue(service, is_admin, admin.id, caller)


def remove(service: Service, caller: Caller, id: str) -> None:
    if caller.require_admin().id == id:
        raise Refused("not-now", "To leave, delete yourself on your own page.")
    _change(service, caller, id, lambda person: [Removed()])


def mute(service: Service, caller: Caller, id: str, is_muted: bool) -> None:
    _change(service, caller, id, lambda p: [] if p.is_muted == is_muted else [Muted(is_muted)])


def rename(service: Service, caller: Caller, id: str, typed: str) -> None:
    caller.require_admin()
    name = checked_name(service, typed)
    _change(service, caller, id, lambda person: [] if person.name == name else [Renamed(name)])


def _change(
    service: Service, caller: Caller, id: str, command: Callable[[Profile], Sequence[Event]]
) -> None:
    caller.require_admin()
    service.logs(Profiles).do(id, lambda person: [] if person.is_gone else command(person))
