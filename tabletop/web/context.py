"""What a route needs from its request: the service, the caller and the live streams."""

import hmac

import msgspec
from attrs import evolve
from flask import current_app, g, request

from ..service.core import Service
from ..service.people import access
from ..service.people.callers import Caller
from ..storage.connection import REDIS_ERRORS
from ..tables.refusals import Refused
from .streams import Streams

_SHARED_COOKIE = "tabletop"
"""Browsers hold the cookies that release 1.1 gave out under this name."""
MAX_RETRY_KEY = 255
_OPEN = {
    "api.health",
    "api.create_person",
    "pages.static_file",
    "pages.invitation",
    "pages.welcome",
    "pages.manifest",
    "pages.service_worker",
}
"""The routes that a private server opens to strangers: the ways in, and what those need."""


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
    is_page = not request.path.startswith("/api/")
    asker = Caller(token, cookie, environ.get("REMOTE_ADDR", ""), retry_key, is_page=is_page)
    if request.endpoint in _OPEN:
        return access.identify(service(), asker)
    is_of_a_table = request.url_rule and "/tables/<id>" in request.url_rule.rule
    table = request.view_args["id"] if is_of_a_table and request.view_args else None
    return access.admit(service(), asker, table)


def require_admission() -> None:
    """On a private server every route is closed, even one that never asks who is calling."""
    if request.endpoint in _OPEN:
        return
    try:
        is_private = service().private
    except REDIS_ERRORS:
        # An open server's metrics are how its host hears of the outage.
        if request.endpoint == "metrics" and service().privacy.last_known is False:
            return
        raise
    if is_private:
        caller()


def _token() -> str | None:
    if (authorization := request.environ.get("HTTP_AUTHORIZATION")) is None:
        return None
    scheme, _, token = authorization.partition(" ")
    # A proxy's own Basic password is none of ours.
    return None if scheme.lower() == "basic" else str(token.strip())
