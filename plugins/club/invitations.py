"""An invitation: a log of its own, under the hash of its code, so that one person can use it."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve, frozen

from tabletop import event
from tabletop.extend import Caller, LogKind, Refused, Service, key_of

from .events import Admitted
from .logs import Profiles

VALID_DAYS = 14


@event("issued")
class Issued:
    is_admin: bool
    by: str | None
    """The admin who made it; None for the command line."""


@event("used")
class Used:
    person: str


@frozen
class Invitation:
    issued: Issued
    expires: int
    used_by: str | None = None

    def use(self, person: str, now: int) -> list[Used]:
        """The same person may use it again, which finishes a try that was cut short."""
        if self.used_by == person:
            return []
        if self.used_by or now >= self.expires:
            raise _void()
        return [Used(person)]


class Invitations(LogKind[Invitation]):
    name = "invitation"
    events = (Issued, Used)

    def after(self, id: str, before: Invitation | None, events: Iterable[Any]) -> Invitation:
        log = before
        for each, time in events:
            expires = time + VALID_DAYS * 86_400_000
            log = evolve(log, used_by=each.person) if log else Invitation(each, expires)
        assert log, "a log starts by issuing its invitation"
        return log


def issue(
    service: Service, is_admin: bool, by: str | None = None, caller: Caller | None = None
) -> str:
    """The code of a new invitation. Only its hash is kept. A retry is given the same one."""
    code = (caller or Caller()).generate_id(service.store, "invitation", 32)
    service.logs(Invitations).begin(key_of(code), Issued(is_admin, by))
    return code


def check(service: Service, code: str, person: str) -> Issued:
    """Refuse an invitation that this person could not use."""
    if (invitation := service.logs(Invitations).find(key_of(code))) is None:
        raise _void()
    invitation.use(person, service.now())
    maker = invitation.issued.by and service.logs(Profiles).find(invitation.issued.by)
    # An admin who is about to be removed must not keep a way back in.
    if maker and not maker.is_admin:
        raise _void()
    return invitation.issued


def use(service: Service, code: str, person: str) -> Admitted:
    """The event that then belongs in the person's log."""
    issued, now = check(service, code, person), service.now()
    service.logs(Invitations).do(key_of(code), lambda invitation: invitation.use(person, now))
    return Admitted(issued.is_admin)


def _void() -> Refused:
    why = "This invitation is not known, has been used or has expired. Ask for another."
    return Refused("not-invited", why, "invitation")
