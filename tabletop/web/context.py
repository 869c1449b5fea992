"""What a route needs from its request: the service, the caller and the live streams."""

import hmac
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from attrs import evolve
from flask import current_app, g, request

from ..service import access
from ..service.callers import Caller
from ..service.core import Service
from ..storage.connection import REDIS_ERRORS
from ..tables.refusals import Refused
from .streams import Streams

_SHARED_COOKIE = "tabletop"
"""Browsers hold the cookies that release 1.1 gave out under this name."""
MAX_RETRY_KEY = 255

F = TypeVar("F", bound=Callable[..., Any])


def public(view: F) -> F:
    """Open a route to strangers on a private server, where every other is for members only."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def _is_public() -> bool:
    return hasattr(current_app.view_functions.get(request.endpoint or ""), "is_public")


def service() -> Service:
    found: Service = current_app.extensions["service"]
    return found


def streams() -> Streams:
    found: Streams = current_app.extensions["streams"]
    return found


def caller(asked: object = None) -> Caller:
    """A token in the Authorization header, or else the browser's cookie."""
    if "caller" not in g:
        g.caller = identified(_token())
    found: Caller = g.caller
    if not found.retry_key:
        return found
    return evolve(found, request=msgspec.json.encode([request.path, asked], order="sorted"))


def cookie_name() -> str:
    """Cookies do not tell ports apart, so each store's has a name of its own."""
    return f"tabletop-{hmac.digest(service().store.secret, b'cookie', 'sha256').hex()[:8]}"


def identified(token: str | None) -> Caller:
    environ = request.environ
    cookies = request.cookies if token is None and "HTTP_COOKIE" in environ else None
    cookie = cookies.get(cookie_name()) or cookies.get(_SHARED_COOKIE) or None if cookies else None
    retry_key = environ.get("HTTP_IDEMPOTENCY_KEY") or None
    if retry_key and len(retry_key) > MAX_RETRY_KEY:
        raise Refused("bad-field", f"An Idempotency-Key has at most {MAX_RETRY_KEY} characters.")
    asker = Caller(
        token,
        cookie,
        environ.get("REMOTE_ADDR", ""),
        retry_key,
        headers=request.headers,  # type: ignore[arg-type]
        peer=environ.get("werkzeug.proxy_fix.orig", environ).get("REMOTE_ADDR"),
        is_page=not request.path.startswith("/api/"),
    )
    if _is_public():
        return access.identify(service(), asker)
    is_of_a_table = request.url_rule and "/tables/<id>" in request.url_rule.rule
    table = request.view_args["id"] if is_of_a_table and request.view_args else None
    return access.admit(service(), asker, table)


def require_admission() -> None:
    """Every route is guarded, even one that never asks who is calling."""
    try:
        if not _is_public():
            caller()
    except REDIS_ERRORS:
        # An open server's metrics are how its host hears of the outage.
        if request.endpoint != "metrics" or service().privacy.last_known is not False:
            raise


def _token() -> str | None:
    if (authorization := request.environ.get("HTTP_AUTHORIZATION")) is None:
        return None
    scheme, _, token = authorization.partition(" ")
    # A proxy's own Basic password is none of ours.
    return None if scheme.lower() == "basic" else str(token.strip())
