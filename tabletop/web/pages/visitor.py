"""There are no accounts: one cookie tells browsers apart, and another remembers a name."""

from datetime import timedelta
from hashlib import sha256
from urllib.parse import quote, unquote

from attrs import evolve
from flask import Response, after_this_request, request

from ...service.people.callers import TOKEN_LENGTH, Caller, random_name
from ...service.tables.opening import Sitter
from ...tables.commits import encode
from ...tables.limits import MAX_NAME_LENGTH, one_line
from ..context import COOKIE, caller
from .blueprint import pages

NAME_COOKIE = f"{COOKIE}-name"
_LIFETIME = timedelta(days=400)
"""The longest that browsers allow. Each visit starts it again."""


def visitor() -> Caller:
    """The browser, which gets its cookie with this answer if it has none."""
    cookie = request.cookies.get(COOKIE) or random_name(TOKEN_LENGTH)
    _keep(COOKIE, cookie)
    return evolve(caller(), token=None, cookie=cookie)


@pages.app_template_global()
def new_form_key() -> str:
    return random_name(TOKEN_LENGTH)


def form_sender(upload: bytes = b"") -> Caller:
    """The visitor, for whom the same form sent again is a retry. With other choices it is not."""
    if "key" not in request.form:
        return visitor()
    sent = encode([request.path, list(request.form.lists())]) + upload
    return evolve(visitor(), retry_key=sha256(sent).hexdigest())


@pages.app_template_global()
def remembered_name() -> str:
    return unquote(request.cookies.get(NAME_COOKIE, ""))


def sitter(seat: int) -> Sitter:
    """The visitor under the name in the form, which is remembered, or else as a guest."""
    typed = request.form.get("name", remembered_name()).strip()
    name = typed and one_line(typed, "name", MAX_NAME_LENGTH)
    _keep(NAME_COOKIE, quote(name))
    return Sitter(seat, name or f"Guest {seat + 1}")


def _keep(name: str, value: str) -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            name,
            value,
            _LIFETIME,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response
