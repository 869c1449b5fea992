"""A move's request, answered without Flask, whose contexts and objects cost as much as the move.

It has the same guards as the route in `routes.py`, which serves whatever this passes on.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from ...service import access
from ...service.core import Service
from ...service.queues import on_behalf_of
from ...service.tables import playing, watching
from ...tables.commits import encode
from .. import guards
from ..context import ROUTE, asker_in, asking
from .bodies import Move
from .operations import as_answer, minimal_headers, read_body

_PATH = re.compile(r"/api/tables/([a-z0-9_-]+)/actions")
_RULE = "/api/tables/<id>/actions"
_HEADERS = [*guards.HEADERS, ("Cache-Control", "no-store")]


def with_quick_moves(app: Flask, service: Service) -> WSGIApplication:
    flask = app.wsgi_app

    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        found = environ["REQUEST_METHOD"] == "POST" and _PATH.fullmatch(environ["PATH_INFO"])
        length = environ.get("CONTENT_LENGTH", "")
        is_small = len(length) < 6 and length.isdecimal() and int(length) <= guards.MAX_BODY
        if not (found and is_small) or "HTTP_TRANSFER_ENCODING" in environ:
            return flask(environ, start)
        environ[ROUTE] = _RULE
        try:
            status, headers, body = _play(service, environ, found[1], int(length))
        except Exception as error:
            with app.request_context(environ):
                return app.finalize_request(app.handle_user_exception(error))(environ, start)
        start(status, headers + _HEADERS)
        return body

    return answer


def _play(
    service: Service, environ: WSGIEnvironment, id: str, length: int
) -> tuple[str, list[tuple[str, str]], list[bytes]]:
    guards.refuse_cross_site(environ)
    caller = access.admit(service, asker_in(service, environ), id)
    move = read_body(guards.read_exactly(environ, length), Move)
    caller = asking(caller, environ["PATH_INFO"], (move,))
    with service.store.replicas.confirming_reads(), on_behalf_of(caller.household):
        log = playing.act(service, caller, id, move.action, move.version)
        if headers := minimal_headers(environ, log.table.version):
            return "204 NO CONTENT", headers, []
        text = encode(as_answer(service, watching.show(service, caller, log), "Table"))
    headers = [("Content-Type", "application/json"), ("Content-Length", str(len(text)))]
    return "200 OK", headers, [text]
