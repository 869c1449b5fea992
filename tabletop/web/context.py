"""What a route needs from its request: the service, the caller and the live streams."""

import hmac
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

import msgspec
from attrs import evolve
from flask import current_app, g, request
from werkzeug.datastructures import EnvironHeaders
from werkzeug.http import parse_cookie

from ..service import access
from ..service.callers import Caller
from ..service.core import Service
from ..storage.connection import REDIS_ERRORS
from ..tables.refusals import Refused
from .streams import Streams

_SHARED_COOKIE = "tabletop"
"""Browsers hold the cookies that release 1.1 gave out under this name."""
MAX_RETRY_KEY = 255
ROUTE = "tabletop.route"
"""In the environ of a request that Flask has not seen: the pattern of its route."""
_encode_sorted = msgspec.json.Encoder(order="sorted").encode

F = TypeVar("F", bound=Callable[..., Any])


def public(view: F) -> F:
    """Open a route to strangers on a private server, where every other is for members only."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def _is_public() -> bool:
    return hasattr(current_app.view_functions.get(request.endpoint or ""), "is_public")


def service() -> Service:
    """The `Service`, while a request is being answered."""
    found: Service = current_app.extensions["service"]
    return found


def streams() -> Streams:
    found: Streams = current_app.extensions["streams"]
    return found


def caller() -> Caller:
    """The `Caller` of this request, from its Authorization header or else its cookie."""
    if "caller" not in g:
        g.caller = identified(bearer_token(request.environ))
    return asking(g.caller, request.path, None)


def asking(caller: Caller, path: str, asked: object) -> Caller:
    """The caller with what a retry of theirs must repeat."""
    if not caller.retry_key:
        return caller
    return evolve(caller, request=_encode_sorted([path, asked]))


@lru_cache(maxsize=1)
def cookie_name(secret: bytes) -> str:
    """Cookies do not tell ports apart, so each store's has a name of its own."""
    return f"tabletop-{hmac.digest(secret, b'cookie', 'sha256').hex()[:8]}"


def identified(token: str | None) -> Caller:
    unknown = read_caller(service(), request.environ, token)
    if _is_public():
        return access.identify(service(), unknown)
    is_of_a_table = request.url_rule and "/tables/<id>" in request.url_rule.rule
    table = request.view_args["id"] if is_of_a_table and request.view_args else None
    return access.admit(service(), unknown, table)


def read_caller(service: Service, environ: WSGIEnvironment, token: str | None) -> Caller:
    """What the request says of its caller, who has yet to be identified and let in."""
    cookie = None
    if token is None and "HTTP_COOKIE" in environ and (cookies := parse_cookie(environ)):
        cookie = cookies.get(cookie_name(service.store.secret)) or cookies.get(_SHARED_COOKIE)
    retry_key = environ.get("HTTP_IDEMPOTENCY_KEY") or None
    if retry_key and len(retry_key) > MAX_RETRY_KEY:
        raise Refused("bad-field", f"An Idempotency-Key has at most {MAX_RETRY_KEY} characters.")
    return Caller(
        token,
        cookie or None,
        environ.get("REMOTE_ADDR", ""),
        retry_key,
        headers=EnvironHeaders(environ),  # type: ignore[arg-type]
        peer=environ.get("werkzeug.proxy_fix.orig", environ).get("REMOTE_ADDR"),
        is_page=not ("/" + environ.get("PATH_INFO", "").lstrip("/")).startswith("/api/"),
    )


def require_admission() -> None:
    """Every route is guarded, even one that never asks who is calling."""
    try:
        if not _is_public():
            caller()
    except REDIS_ERRORS:
        # An open server's metrics are how its host hears of the outage.
        if request.endpoint != "metrics" or service().privacy.last_known is not False:
            raise


def find_ruleset() -> None:
    """For every route under `/games/<id>`."""
    if request.url_rule and request.view_args and request.url_rule.rule.startswith("/games/<id>"):
        id = request.view_args["id"]
        if id not in service().registry.rulesets:
            raise Refused("not-found", f"This server has no game called {id[:60]}.")
        g.ruleset = service().registry.rulesets[id]


def bearer_token(environ: WSGIEnvironment) -> str | None:
    if (authorization := environ.get("HTTP_AUTHORIZATION")) is None:
        return None
    scheme, _, token = authorization.partition(" ")
    # A proxy's own Basic password is none of ours.
    return None if scheme.lower() == "basic" else str(token.strip())
