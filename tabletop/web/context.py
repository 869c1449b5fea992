"""What a route needs from its request: the service, the caller and the live streams."""

import msgspec
from flask import current_app, request

from ..service.core import Service
from ..service.people.callers import Caller
from ..tables.refusals import Refused
from .streams import Streams

COOKIE = "tabletop"
MAX_RETRY_KEY = 255


def service() -> Service:
    found: Service = current_app.extensions["service"]
    return found


def streams() -> Streams:
    found: Streams = current_app.extensions["streams"]
    return found


def caller(asked: object = None) -> Caller:
    """A token in the Authorization header, or else the browser's cookie."""
    environ = request.environ
    token = cookie = None
    if (authorization := environ.get("HTTP_AUTHORIZATION")) is not None:
        scheme, _, token = authorization.partition(" ")
        # A proxy's own Basic password is none of ours.
        token = None if scheme.lower() == "basic" else token.strip()
    if token is None:
        cookie = request.cookies.get(COOKIE) or None
    retry_key = environ.get("HTTP_IDEMPOTENCY_KEY") or None
    if retry_key and len(retry_key) > MAX_RETRY_KEY:
        raise Refused("bad-field", f"An Idempotency-Key has at most {MAX_RETRY_KEY} characters.")
    whole = msgspec.json.encode([request.path, asked], order="sorted") if retry_key else b""
    return Caller(token, cookie, environ.get("REMOTE_ADDR", ""), retry_key, whole)
