"""Declaring a route once, for Flask and for the OpenAPI document."""

from codecs import BOM_UTF8
from collections.abc import Callable
from functools import lru_cache
from itertools import repeat
from typing import Any, TypeVar, get_args, get_type_hints
from wsgiref.types import WSGIEnvironment

import attrs
import msgspec
from attrs import frozen
from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.http import parse_dict_header

from ...rules.converter import Misfit, from_plain
from ...service.core import Service
from ...service.tables.tags import tag_fields
from ...tables.commits import encode
from ...tables.reading import read_json
from ...tables.refusals import Refused
from ..context import caller, public, service
from ..guards import MAX_BODY

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

VERSION_HEADER = "Table-Version"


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

    @property
    def gives(self) -> Any:
        """The class of its answer, which is what its function is annotated to return."""
        annotated = get_type_hints(self.function).get("return", dict[str, Any])
        return get_args(annotated)[0] if self.may_be_minimal else annotated


@frozen
class AnswerField:
    """A field of type `kind` in the answer of that name. `read` gets the service and the answer."""

    answer: str
    name: str
    kind: Any
    read: Callable[[Service, Any], object]


class Api(Blueprint):
    """A Flask blueprint whose routes take and give JSON, and appear in the OpenAPI document."""

    def __init__(self, name: str, import_name: str) -> None:
        super().__init__(name, import_name)
        self.operations: list[Operation] = []

    def operation(
        self,
        route: str,
        takes: type | None,
        answer: str,
        status: int = 200,
        max_body: int = MAX_BODY,
        may_be_minimal: bool = False,
        is_public: bool = False,
    ) -> Callable[[F], F]:
        """Declare a `route`, such as "GET /api/things/<id>", whose answer is named `answer`.

        `takes` is an attrs class for the body or the query. The function gets the caller, an
        instance of that class, and the path's parts, and returns the class that it is annotated
        with.
        """
        method, path = route.split()

        def declare(function: F) -> F:
            def view(**parts: Any) -> Response:
                body = _body(max_body) if method == "POST" else b""
                taken = () if takes is None else (_read(method, body, takes),)
                result = function(caller(taken), *taken, **parts)
                if isinstance(result, Response):
                    return result
                text = encode(as_answer(service(), result, answer))
                return Response(text, status, content_type="application/json")

            name = function.__name__
            self.add_url_rule(path, name, public(view) if is_public else view, methods=[method])
            self.operations.append(
                Operation(method, path, function, takes, answer, status, may_be_minimal)
            )
            return function

        return declare


def as_answer(service: Service, result: Any, name: str = "") -> Any:
    """With the fields that extensions add, and one for each of its `tags` or `flags`."""
    if (names := _field_names(result.__class__)) is None:
        return result
    fields = dict(zip(names, map(getattr, repeat(result), names), strict=True))
    for kind in ("tags", "flags"):
        if kind in fields:
            fields |= tag_fields(service, fields.pop(kind), flags=kind == "flags")
    if "tables" in fields:
        fields["tables"] = [as_answer(service, each) for each in fields["tables"]]
    for added in service.extensions.listed("tabletop_answer_fields"):
        if added.answer == name:
            fields[added.name] = added.read(service, result)
    return fields


@lru_cache(maxsize=256)
def _field_names(kind: type) -> tuple[str, ...] | None:
    return tuple(attrs.fields_dict(kind)) if attrs.has(kind) else None


def minimal_answer(version: int) -> Response | None:
    if (headers := minimal_headers(request.environ, version)) is None:
        return None
    response = Response(status=204, headers=headers)
    del response.content_type
    return response


def minimal_headers(environ: WSGIEnvironment, version: int) -> list[tuple[str, str]] | None:
    """For a caller that follows the stream, and has asked as in RFC 7240 not to be told twice."""
    if "HTTP_PREFER" in environ and _prefers_minimal(environ["HTTP_PREFER"]):
        return [(VERSION_HEADER, str(version)), ("Preference-Applied", "return=minimal")]
    return None


@lru_cache(maxsize=16)
def _prefers_minimal(header: str) -> bool:
    return parse_dict_header(header.lower()).get("return") == "minimal"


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
    return body if kind is bytes else read_body(body, kind)


def read_body(body: bytes, kind: type[T]) -> T:
    try:
        value = read_json(body.removeprefix(BOM_UTF8)) if body.strip() else {}
    except ValueError as error:
        raise Refused("unreadable", f"The body is not JSON that can be read: {error}.") from None
    if not isinstance(value, dict):
        raise Refused("unreadable", "The body must be a JSON object.")
    try:
        return from_plain(_with_flags(value, kind), kind)
    except Misfit as misfit:
        field = misfit.faults[0][0].partition(".")[0] or None
        raise Refused("bad-field", f"In the body, {str(misfit)[:500]}.", field) from None


def _with_flags(value: Any, kind: Any) -> Any:
    """The flags that extensions have declared, gathered for a class that has `flags`."""
    if not (isinstance(value, dict) and attrs.has(kind)):
        return value
    kinds = {field.name: field.type for field in attrs.fields(kind)}
    if "flags" not in kinds:
        return {name: _with_flags(each, kinds.get(name)) for name, each in value.items()}
    flags = {name: value.pop(name) for name in tag_fields(service(), {}, True).keys() & value}
    for name, each in flags.items():
        if not isinstance(each, bool):
            raise Misfit([(name, "must be true or false")])
    if "flags" in value:
        raise Misfit([("", "has no field called flags")])
    return value | {"flags": flags}
