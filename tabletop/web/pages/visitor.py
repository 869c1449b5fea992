"""There are no accounts: a cookie says which person a browser is."""

from datetime import timedelta
from hashlib import sha256

from attrs import evolve
from flask import Response, after_this_request, g, request

from ...service import access
from ...service.callers import TOKEN_LENGTH, Caller, random_name
from ...tables.commits import encode
from ...tables.refusals import Refused
from ..context import caller, cookie_name, identified, service
from .blueprint import pages

_LIFETIME = timedelta(days=400)
"""The longest that browsers allow. Each visit starts it again."""


def visitor() -> Caller:
    """The browser, which is the `caller` from now on, and gets a cookie if it has none."""
    if "is_visitor" not in g:
        known = (
            identified(None) if "Bearer" in request.headers.get("Authorization", "") else caller()
        )
        if known.cookie is None:
            fresh = evolve(known, cookie=random_name(TOKEN_LENGTH), person=None)
            known = access.identify(service(), fresh)
        if known.person is None:
            raise Refused("not-yours", "You have left this server, or were removed.")
        g.caller, g.is_visitor = known, True
        after_this_request(_set_cookie)
    found: Caller = g.caller
    return found


def become(cookie: str | None) -> None:
    """Give the browser another person's cookie or, with None, sign it out."""
    g.caller = evolve(visitor(), cookie=cookie or random_name(TOKEN_LENGTH))


@pages.app_template_global()
def new_form_key() -> str:
    return random_name(TOKEN_LENGTH)


def form_sender(upload: bytes = b"") -> Caller:
    """The visitor as a caller for whom the same form, sent again, counts as a retry."""
    if "key" not in request.form:
        return visitor()
    sent = encode([request.path, list(request.form.lists())]) + upload
    return evolve(visitor(), retry_key=sha256(sent).hexdigest())


@pages.app_template_global()
def remembered_name() -> str:
    return person.name if (person := caller().person) else ""


def introduce() -> Caller:
    """The `form_sender`, stored as a person under the name in the form if they have changed it."""
    typed, shown = (" ".join(request.form.get(name, "").split()) for name in ("name", "shown-name"))
    is_wish = "name" in request.form and not ("shown-name" in request.form and typed == shown)
    g.caller = access.remember(service(), visitor(), typed if is_wish else None)
    return form_sender()


def _set_cookie(response: Response) -> Response:
    response.set_cookie(
        cookie_name(service().store.secret),
        g.caller.cookie,
        _LIFETIME,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response
