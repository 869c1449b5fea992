"""An invitation: a log of its own, under the hash of its code, so that one person can use it."""

from attrs import evolve, frozen

from tabletop import Event, event
from tabletop.extend import Refused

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
    issued: Issued | None = None
    expires: int = 0
    used_by: str | None = None

    def after(self, event: Event, time: int) -> "Invitation":
        if isinstance(event, Issued):
            return Invitation(event, time + VALID_DAYS * 86_400_000)
        return evolve(self, used_by=event.person)


def use(invitation: Invitation, person: str, now: int) -> list[Event]:
    """The same person may use it again, which finishes a try that was cut short."""
    if invitation.used_by == person:
        return []
    if invitation.used_by or now >= invitation.expires:
        raise void()
    return [Used(person)]


def void() -> Refused:
    why = "This invitation is not known, has been used or has expired. Ask for another."
    return Refused("not-invited", why, "invitation")
