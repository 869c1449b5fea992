"""Sign people in by the Remote-User header of a proxy that has checked who they are.

Put the proxy's IP address in SIGN_IN_PROXY. The proxy must set or remove that header on every
request, and nothing else at its address may be able to reach this server.
"""

import hmac
import os
from ipaddress import ip_address

from tabletop import hookimpl
from tabletop.extend import Caller, Person, Service, checked_name

PROXY = str(ip_address(os.environ["SIGN_IN_PROXY"]))


@hookimpl
def tabletop_identify(service: Service, caller: Caller) -> Person | None:
    user = caller.headers.get("Remote-User")
    if not user or caller.peer != PROXY or caller.token is not None:
        return None
    # Ids are shown to other players, so nobody must be able to work back from one.
    id = hmac.digest(service.store.secret, f"proxy {user}".encode(), "sha256").hex()[:32]
    return Person(id, checked_name(service, user), is_member=True)
