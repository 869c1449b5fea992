"""Declaring a route once, for Flask and for the OpenAPI document."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from attrs import frozen
from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from ...rules.converter import Misfit, from_plain
from ...tables.commits import encode
from ...tables.reading import read_json
from ...tables.refusals import Refused
from ..context import caller
from ..guards import MAX_BODY

F = TypeVar("F", bound=Callable[..., Any])

api = Blueprint("api", __name__)

VERSION_HEADER = "Table-Version"
_MINIMAL = re.compile(r'(?:^|[ ,])return ?= ?"?minimal\b', re.IGNORECASE)


@frozen
class Operation:
    method: str
    path: str
    function: Callable[..., Any]
    takes: type | None
    """A POST's body, where `bytes` is a file, or a GET's query."""
    answer: str
    """The name of a schema, or a media type."""
    status: int
    may_be_minimal: bool


OPERATIONS: list[Operation] = []


def operation(
    route: str,
    takes: type | None,
    answer: str,
    status: int = 200,
    max_body: int = MAX_BODY,
    may_be_minimal: bool = False,
) -> Callable[[F], F]:
    """The function gets the caller, what the route takes (if anything), and the path's parts."""
    method, path = route.split()

    def declare(function: F) -> F:
        def view(**parts: Any) -> Response:
            body = _body(max_body) if method == "POST" else b""
            taken = () if takes is None else (_read(method, body, takes),)
            result = function(caller(taken), *taken, **parts)
            if isinstance(result, Response):
                return result
            return Response(encode(result), status, content_type="application/json")

        api.add_url_rule(path, function.__name__, view, methods=[method])
        OPERATIONS.append(Operation(method, path, function, takes, answer, status, may_be_minimal))
        return function

    return declare


def minimal_answer(version: int) -> Response | None:
    """For a caller that follows the stream, and has asked as in RFC 7240 not to be told twice."""
    if not _MINIMAL.search(request.environ.get("HTTP_PREFER", "")):
        return None
    response = Response(status=204)
    response.headers.clear()
    response.headers.add(VERSION_HEADER, version)
    response.headers.add("Preference-Applied", "return=minimal")
    return response


def _body(most: int) -> bytes:
    # A chunked body has no length to refuse it by, and is cut at the limit in silence.
    request.max_content_length = most + 1
    if (request.content_length or 0) > most or len(body := request.get_data()) > most:
        request.max_content_length = most
        raise RequestEntityTooLarge
    return body


def _read(method: str, body: bytes, kind: type) -> Any:
    if method == "GET":
        try:
            return msgspec.convert(request.args.to_dict(), kind, strict=False)
        except msgspec.ValidationError as error:
            raise Refused("bad-field", f"The query is wrong: {str(error)[:200]}.") from None
    if kind is bytes:
        return body
    try:
        value = read_json(body.removeprefix(BOM_UTF8)) if body.strip() else {}
    except ValueError as error:
        raise Refused("unreadable", f"The body is not JSON that can be read: {error}.") from None
    if not isinstance(value, dict):
        raise Refused("unreadable", "The body must be a JSON object.")
    try:
        return from_plain(value, kind)
    except Misfit as misfit:
        field = misfit.faults[0][0].partition(".")[0] or None
        raise Refused("bad-field", f"In the body, {str(misfit)[:500]}.", field) from None
