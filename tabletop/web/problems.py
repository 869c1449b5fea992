"""Turning whatever went wrong into a refusal with a stable code, as JSON or as a page."""

import logging
from http import HTTPStatus

from cachetools import TTLCache, cached
from flask import Response, render_template, request
from redis.exceptions import OutOfMemoryError, ResponseError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from ..rules.errors import PluginError
from ..service.health import MEMORY_IS_FULL, read_only_reason
from ..storage.connection import REDIS_ERRORS, StorageError
from ..storage.replicas import NotReplicated
from ..tables.commits import encode
from ..tables.refusals import Refused
from .api.answers import Problem
from .context import service

logger = logging.getLogger(__name__)

_HEADINGS = {
    401: "Members only",
    404: "Nothing here",
    429: "Not so fast",
    500: "Something broke",
    503: "Back in a moment",
}


def refusal_for(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    if isinstance(error, (*REDIS_ERRORS, StorageError)):
        return Refused("unavailable", _outage(error))
    if isinstance(error, HTTPException):
        return _from_http(error)
    # The route's pattern and not its path: a table's id is as good as an invitation.
    logger.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    if isinstance(error, PluginError):
        return Refused("plugin-failed", f"{error}. Nothing was changed.")
    return Refused("server-error", "Something went wrong in the server. Its log says what.")


def problem_response(refusal: Refused, error: Exception) -> Response:
    """Programs get JSON, and so does a page's script, which asks for it."""
    for_programs = request.path.split("/")[1] in ("api", "healthz", "metrics")
    if for_programs or request.accept_mimetypes.best == "application/json":
        title = HTTPStatus(refusal.status).phrase
        problem = Problem(title, refusal.status, refusal.code, refusal.detail, refusal.field)
        response = Response(encode(problem), refusal.status, mimetype="application/problem+json")
    else:
        heading = _HEADINGS.get(refusal.status, "That did not work")
        page = render_template("error.html", heading=heading, refusal=refusal)
        response = Response(page, refusal.status, mimetype="text/html")
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if refusal.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = "60" if refusal.code == "too-fast" else "1"
    return response


def _outage(error: Exception) -> str:
    if isinstance(error, NotReplicated):
        _log_once_a_minute(str(error))
        return "The server could not confirm that this is safely stored. Try again."
    if isinstance(error, ResponseError):
        if reason := read_only_reason(service(), afresh=True):
            return reason
        if isinstance(error, OutOfMemoryError):
            return MEMORY_IS_FULL
        # Redis is there and has said no, which nobody else may have seen.
        _log_once_a_minute(f"Redis refused a command: {str(error)[:300]}")
    return "The server cannot reach its store just now. Try again."


@cached(TTLCache(maxsize=100, ttl=60))
def _log_once_a_minute(line: str) -> None:
    logger.error("%s", line)


def _from_http(error: HTTPException) -> Refused:
    match error.code:
        case HTTPStatus.NOT_FOUND:
            return Refused("not-found", "There is nothing at this address.")
        case HTTPStatus.METHOD_NOT_ALLOWED:
            return Refused("wrong-method", f"This address does not take {request.method[:10]}.")
        case HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            most = request.max_content_length
            return Refused("too-large", f"This request may have at most {most:,} bytes.")
    return Refused("unreadable", "The request could not be read.")
