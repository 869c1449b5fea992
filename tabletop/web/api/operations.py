"""Declaring a route once, for Flask and for the OpenAPI document."""

import inspect
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import repeat
from typing import Any, TypeAlias, TypeVar, get_type_hints
from wsgiref.types import WSGIEnvironment

import attrs
import msgspec
from attrs import evolve, frozen
from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.http import parse_dict_header

from ...rules.converter import Misfit, from_plain
from ...service.callers import Caller
from ...service.core import Service
from ...service.tables import watching
from ...service.tables.opening import Opened
from ...service.tables.tags import tag_fields
from ...tables.commits import encode
from ...tables.limits import MAX_EXPORT_BYTES
from ...tables.log import Log
from ...tables.reading import read_json
from ...tables.refusals import Refused
from ..context import asking, caller, public, service, streams
from ..guards import MAX_BODY, MAX_SETTINGS_BODY
from ..streams import sse
from .answers import OpenedTable

F = TypeVar("F", bound=Callable[..., Any])
Read: TypeAlias = Callable[[Service, Any], object]
Reply: TypeAlias = tuple[bytes, int, list[tuple[str, str]]]
"""A body, a status and headers."""

VERSION_HEADER = "Table-Version"


@frozen
class Operation:
    method: str
    path: str
    function: Callable[..., Any]
    takes: type
    """The class of a GET's query or of a POST's body, where `bytes` is a file."""
    takes_whole: bool
    """Whether the function gets that as its `body`, and not field by field."""
    answer: str
    """The name of a schema, or a media type."""
    status: int
    may_be_minimal: bool

    def reply(
        self, service: Service, caller: Caller, environ: WSGIEnvironment, body: bytes, **parts: Any
    ) -> Reply | Response:
        taken = _read_body(service, body, self.takes) if self.method == "POST" else self._query()
        caller = asking(caller, environ["PATH_INFO"], (taken,))
        if self.answer == "OpenedTable":
            caller = as_program(service, caller)
        given = {"body": taken} if self.takes_whole else _fields(taken)
        result = self.function(service, caller, **given, **parts)
        if self.may_be_minimal and _prefers_minimal(environ.get("HTTP_PREFER", "")):
            version = str(result.table.version)
            return b"", 204, [(VERSION_HEADER, version), ("Preference-Applied", "return=minimal")]
        if isinstance(result, Response):
            return result
        if self.answer == "text/event-stream":
            return streams().follow(caller, partial(_encode_events, result))
        text = encode(as_answer(service, caller, result, self.answer))
        headers = [("Content-Type", "application/json"), ("Content-Length", str(len(text)))]
        return text, self.status, headers

    def _query(self) -> Any:
        try:
            return msgspec.convert(request.args.to_dict(), self.takes, strict=False)
        except msgspec.ValidationError as error:
            raise Refused("bad-field", f"The query is wrong: {str(error)[:200]}.") from None


class Api(Blueprint):
    """A Flask blueprint whose routes take and give JSON, and appear in the OpenAPI document."""

    def __init__(self, name: str, import_name: str) -> None:
        super().__init__(name, import_name)
        self.operations: dict[str, Operation] = {}
        self.added_fields: dict[str, list[tuple[str, Any, Read]]] = {}

    def operation(
        self,
        route: str,
        answer: str,
        status: int = 200,
        has_settings: bool = False,
        may_be_minimal: bool = False,
        is_public: bool = False,
    ) -> Callable[[F], F]:
        """Declare a `route`, such as "GET /api/things/<id>", whose answer is named `answer`.

        The function gets the service, the caller and the path's parts. Its other parameters are
        the fields of the query or the body, unless one called `body` takes them as an attrs class.
        A body that `has_settings` for a table may be large enough for a long document.

        It returns the class that it is annotated with. For a "Table" that may be a `Log`, and for
        an "OpenedTable" it is what `create_table` gives. For a "text/event-stream" it is a function
        that gives events, each a name, an id and a JSON value. That gets the ids of the caller's
        tables that have changed, or None at the start.
        """
        method, path = route.split()

        def declare(function: F) -> F:
            name, whole = function.__name__, get_type_hints(function).get("body")
            takes = whole or _class_of_parameters(function, path)
            most = MAX_SETTINGS_BODY if has_settings else MAX_BODY
            operation = self.operations[name] = Operation(
                method, path, function, takes, bool(whole), answer, status, may_be_minimal
            )

            def view(**parts: Any) -> Response:
                limit = MAX_EXPORT_BYTES if takes is bytes else most
                body = _body(limit) if method == "POST" else b""
                reply = operation.reply(service(), caller(), request.environ, body, **parts)
                response = reply if isinstance(reply, Response) else Response(*reply)
                if response.status_code == 204:
                    del response.content_type
                return response

            self.add_url_rule(path, name, public(view) if is_public else view, methods=[method])
            return function

        return declare

    def answer_field(self, answer: str, name: str, kind: Any, read: Read) -> None:
        """Add a field of type `kind` to any plugin's answer. `read` gets the service and answer."""
        self.added_fields.setdefault(answer, []).append((name, kind, read))


def as_program(service: Service, caller: Caller) -> Caller:
    """For a route that answers with a token. Only a private server asks whose browser it is."""
    if caller.cookie is None:
        return caller
    return evolve(caller, cookie=None, person=caller.person if service.private else None)


def added_fields(service: Service, answer: str) -> Iterator[tuple[str, Any, Read]]:
    for blueprint in service.extensions.listed("tabletop_routes"):
        if isinstance(blueprint, Api):
            yield from blueprint.added_fields.get(answer, ())


def as_answer(service: Service, caller: Caller, result: Any, name: str = "") -> Any:
    """With the fields that extensions add, and one for each of its `tags` or `flags`."""
    if isinstance(result, Log):
        result = watching.show(service, caller, result)
    elif isinstance(result, Opened):
        shown = watching.show(service, Caller(result.host_token), result.log)
        result = OpenedTable(**_fields(shown), host_token=str(result.host_token))
    elif not attrs.has(type(result)):
        return result
    fields = _fields(result)
    for kind in ("tags", "flags"):
        if kind in fields:
            fields |= tag_fields(service, fields.pop(kind), flags=kind == "flags")
    if "tables" in fields:
        fields["tables"] = [as_answer(service, caller, each) for each in fields["tables"]]
    return fields | {key: read(service, result) for key, _, read in added_fields(service, name)}


def _fields(value: Any) -> dict[str, Any]:
    """As `attrs.asdict` gives them with no recursion, in a fraction of its time."""
    names = _field_names(value.__class__)
    return dict(zip(names, map(getattr, repeat(value), names), strict=True))


@lru_cache(maxsize=256)
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(attrs.fields_dict(kind))


def _class_of_parameters(function: Callable[..., Any], path: str) -> type:
    _service, _caller, *rest = inspect.signature(function, eval_str=True).parameters.values()
    fields = {
        each.name: attrs.field(
            type=each.annotation,
            default=attrs.NOTHING if each.default is each.empty else each.default,
        )
        for each in rest
        if f"<{each.name}>" not in path and f":{each.name}>" not in path
    }
    name = f"{function.__name__.title().replace('_', '')}Body"
    return attrs.make_class(name, fields, frozen=True)


def _encode_events(
    events: Callable[[Any], Iterable[tuple[str, int, object]]], changed: set[str] | None
) -> bytes:
    return b"".join(sse(name, id, encode(value)) for name, id, value in events(changed))


@lru_cache(maxsize=16)
def _prefers_minimal(header: str) -> bool:
    """A caller that follows the stream asks, as in RFC 7240, not to be told twice."""
    return parse_dict_header(header.lower()).get("return") == "minimal"


def _body(most: int) -> bytes:
    # A chunked body has no length to refuse it by, and is cut at the limit in silence.
    request.max_content_length = most + 1
    if (request.content_length or 0) > most or len(body := request.get_data()) > most:
        request.max_content_length = most
        raise RequestEntityTooLarge
    return body


def _read_body(service: Service, body: bytes, kind: type) -> Any:
    if kind is bytes:
        return body
    try:
        value = read_json(body.removeprefix(BOM_UTF8)) if body.strip() else {}
    except ValueError as error:
        raise Refused("unreadable", f"The body is not JSON that can be read: {error}.") from None
    if not isinstance(value, dict):
        raise Refused("unreadable", "The body must be a JSON object.")
    try:
        return from_plain(_with_flags(service, value, kind), kind)
    except Misfit as misfit:
        field = misfit.faults[0][0].partition(".")[0] or None
        raise Refused("bad-field", f"In the body, {str(misfit)[:500]}.", field) from None


def _with_flags(service: Service, value: Any, kind: Any) -> Any:
    """The flags that extensions have declared, gathered for a class that has `flags`."""
    if not (isinstance(value, dict) and attrs.has(kind)):
        return value
    kinds = {field.name: field.type for field in attrs.fields(kind)}
    if "flags" not in kinds:
        return {name: _with_flags(service, each, kinds.get(name)) for name, each in value.items()}
    flags = {name: value.pop(name) for name in tag_fields(service, {}, True).keys() & value}
    for name, each in flags.items():
        if not isinstance(each, bool):
            raise Misfit([(name, "must be true or false")])
    if "flags" in value:
        raise Misfit([("", "has no field called flags")])
    return value | {"flags": flags}
