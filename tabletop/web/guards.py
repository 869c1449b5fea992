"""What every request and every answer goes through."""

from wsgiref.types import WSGIEnvironment

from flask import Response, request
from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import get_host

from ..tables.refusals import Refused

MAX_BODY = 64_000
MAX_SETTINGS_BODY = 4_000_000
"""For a route that takes a table's settings, which may hold a long document."""

HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
]


def refuse_cross_site(environ: WSGIEnvironment) -> None:
    """Another site's page must not act with this browser's cookie, nor replace it."""
    if environ["REQUEST_METHOD"] in ("GET", "HEAD", "OPTIONS"):
        return
    if site := environ.get("HTTP_SEC_FETCH_SITE"):
        ours = site in ("same-origin", "none")
    else:
        # Over plain HTTP to another machine, browsers send only the Origin. Programs send neither.
        origin = environ.get("HTTP_ORIGIN")
        ours = origin is None or origin.partition("://")[2] == get_host(environ)
    if not ours:
        raise Refused("cross-site", "That request came from another site.")


def trust_length() -> None:
    """Otherwise Werkzeug takes a form of exactly the largest size for one that goes on."""
    if request.environ.get("CONTENT_LENGTH"):
        request.environ.pop("wsgi.input_terminated", None)


def read_exactly(environ: WSGIEnvironment, length: int) -> bytes:
    try:
        body: bytes = environ["wsgi.input"].read(length)
    except OSError:
        body = b""
    if len(body) < length:
        raise ClientDisconnected
    return body


def add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
