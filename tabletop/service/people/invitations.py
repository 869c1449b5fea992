"""Making invitations and using them."""

from ...people import invitation as pure
from ...people.events import Admitted
from ...people.invitation import Invitation, Issued
from ..core import Service
from .callers import TOKEN_LENGTH, Caller, key_of


def issue(
    service: Service, is_admin: bool, by: str | None = None, caller: Caller | None = None
) -> str:
    """The code of a new invitation. Only its hash is kept. A retry is given the same one."""
    code = (caller or Caller()).generate_id(service.store, "invitation", TOKEN_LENGTH)
    service.invitations.begin(key_of(code), Issued(is_admin, by))
    return code


def check(service: Service, code: str, person: str) -> Issued:
    """Refuse an invitation that this person could not use."""
    invitation = service.invitations.find(key_of(code)) or Invitation()
    pure.use(invitation, person, service.store.now())
    issued = invitation.issued
    maker = service.people.find(issued.by) if issued and issued.by else None
    # An admin who is about to be removed must not keep a way back in.
    if issued is None or (maker and not maker.is_admin):
        raise pure.void()
    return issued


def use(service: Service, code: str, person: str) -> Admitted:
    """The event that then belongs in the person's log."""
    issued, now = check(service, code, person), service.store.now()
    service.invitations.do(key_of(code), lambda invitation: pure.use(invitation, person, now))
    return Admitted(issued.is_admin)
