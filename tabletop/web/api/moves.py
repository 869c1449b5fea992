"""A move's request, answered without Flask, whose contexts and objects cost as much as the move.

It runs the operation in `routes.py` behind the same guards. Flask serves whatever this passes on.
"""

import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from ...service import access
from ...service.core import Service
from ...service.queues import on_behalf_of
from .. import guards
from ..context import ROUTE, bearer_token, read_caller
from .routes import api

_PATH = re.compile(r"/api/tables/([a-z0-9_-]+)/actions")
_ACT = api.operations["act"]
_STATUS_LINES = {200: "200 OK", 204: "204 NO CONTENT"}
_HEADERS = [*guards.HEADERS, ("Cache-Control", "no-store")]


def with_quick_moves(app: Flask, service: Service) -> WSGIApplication:
    flask = app.wsgi_app

    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        found = environ["REQUEST_METHOD"] == "POST" and _PATH.fullmatch(environ["PATH_INFO"])
        length = environ.get("CONTENT_LENGTH", "")
        is_small = len(length) < 6 and length.isdecimal() and int(length) <= guards.MAX_BODY
        if not (found and is_small) or "HTTP_TRANSFER_ENCODING" in environ:
            return flask(environ, start)
        environ[ROUTE] = _ACT.path
        try:
            guards.refuse_cross_site(environ)
            unknown = read_caller(service, environ, bearer_token(environ))
            caller = access.admit(service, unknown, found[1])
            body = guards.read_exactly(environ, int(length))
            with service.store.replicas.confirming_reads(), on_behalf_of(caller.household):
                reply: Any = _ACT.reply(service, caller, environ, body, id=found[1])
        except Exception as error:
            with app.request_context(environ):
                return app.finalize_request(app.handle_user_exception(error))(environ, start)
        text, status, headers = reply
        start(_STATUS_LINES[status], headers + _HEADERS)
        return [text]

    return answer
