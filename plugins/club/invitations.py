"""Making invitations and using them."""

from tabletop.extend import Caller, Service, key_of

from . import invitation as pure
from .events import Admitted
from .invitation import Invitation, Issued
from .logs import Invitations, Profiles


def issue(
    service: Service, is_admin: bool, by: str | None = None, caller: Caller | None = None
) -> str:
    """The code of a new invitation. Only its hash is kept. A retry is given the same one."""
    code = (caller or Caller()).generate_id(service.store, "invitation", 32)
    service.logs(Invitations).begin(key_of(code), Issued(is_admin, by))
    return code


def check(service: Service, code: str, person: str) -> Issued:
    """Refuse an invitation that this person could not use."""
    invitation = service.logs(Invitations).find(key_of(code)) or Invitation()
    pure.use(invitation, person, service.now())
    issued = invitation.issued
    maker = service.logs(Profiles).find(issued.by) if issued and issued.by else None
    # An admin who is about to be removed must not keep a way back in.
    if issued is None or (maker and not maker.is_admin):
        raise pure.void()
    return issued


def use(service: Service, code: str, person: str) -> Admitted:
    """The event that then belongs in the person's log."""
    issued, now = check(service, code, person), service.now()
    service.logs(Invitations).do(key_of(code), lambda invitation: pure.use(invitation, person, now))
    return Admitted(issued.is_admin)
