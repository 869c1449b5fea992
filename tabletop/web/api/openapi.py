"""The OpenAPI document, made from the declared operations."""

import inspect
import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, get_type_hints

import attrs
import msgspec
from flask import Flask

from ...service.core import Service
from ...service.tables.tags import tag_fields
from ...tables.picture import SeenTable
from .answers import OpenedTable, Problem
from .descriptions import described_schemas
from .operations import VERSION_HEADER, Api, Operation, added_fields

_REFERENCE = "#/components/schemas/{name}"
_PATH_PART = re.compile(r"<(int:)?(\w+)>")
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_RETRY_KEY = {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}
_PREFER = {"name": "Prefer", "in": "header", "schema": {"type": "string"}}
_MINIMAL = {
    "description": "Done, with Prefer: return=minimal",
    "headers": {VERSION_HEADER: {"schema": {"type": "integer"}}},
}


def operations_of(app: Flask) -> list[Operation]:
    apis = (each for each in app.blueprints.values() if isinstance(each, Api))
    return [op for each in apis for op in each.operations.values()]


def document(service: Service, operations: Sequence[Operation]) -> dict[str, Any]:
    bodies = [op.takes for op in operations if op.method == "POST" and op.takes is not bytes]
    # Two plugins' bodies may have one name, and are then given longer ones.
    references, schemas = described_schemas(bodies, _REFERENCE)
    body_schemas = dict(zip(bodies, references, strict=True))
    paths: dict[str, Any] = {}
    for op in operations:
        methods = paths.setdefault(_PATH_PART.sub(r"{\2}", op.path), {})
        methods[op.method.lower()] = _describe(op, body_schemas.get(op.takes))
    closed = {
        name: {**_with_tags(service, schemas[name]), "additionalProperties": False}
        for name in sorted(schemas)
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tabletop", "version": version("focus-tabletop")},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": {**closed, **answer_schemas(service, operations)},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def answer_schemas(service: Service, operations: Sequence[Operation]) -> dict[str, Any]:
    """Each answer with its parts written out in it, so that only the answers have public names."""
    answers = {
        op.answer: get_type_hints(op.function).get("return", dict[str, Any])
        for op in operations
        if "/" not in op.answer
    }
    answers |= {"Table": SeenTable, "OpenedTable": OpenedTable, "Problem": Problem}
    for answer in answers:
        for name, kind, _ in added_fields(service, answer):
            base, more = answers[answer], {name: attrs.field(type=kind, kw_only=True)}
            answers[answer] = attrs.make_class(base.__name__, more, (base,), frozen=True)
    roots, parts = described_schemas(list(answers.values()), "{name}")

    def whole(schema: Any) -> Any:
        if isinstance(schema, list):
            return list(map(whole, schema))
        if not isinstance(schema, dict):
            return schema
        if "$ref" in schema:
            part = {k: v for k, v in parts[schema["$ref"]].items() if k != "title"}
            said = [each["description"] for each in (schema, part) if "description" in each]
            return whole(part | ({"description": " ".join(said)} if said else {}))
        return {key: whole(value) for key, value in _with_tags(service, schema).items()}

    return dict(zip(answers, map(whole, roots), strict=True))


def _with_tags(service: Service, schema: dict[str, Any]) -> dict[str, Any]:
    """The schema with a property for each tag or flag, in place of the one that holds them all."""
    properties = dict(schema.get("properties", {})) if schema.get("type") == "object" else {}
    if not (kind := next((each for each in ("tags", "flags") if each in properties), None)):
        return schema
    del properties[kind]
    fields = tag_fields(service, {}, flags=kind == "flags")
    for name, default in fields.items():
        properties[name] = msgspec.json.schema(str | None if default is None else bool)
    required = [x for name in schema["required"] for x in (fields if name == kind else [name])]
    return schema | {"properties": properties, "required": required}


def _describe(op: Operation, body: Any) -> dict[str, Any]:
    parameters: list[dict[str, Any]] = [
        {"name": name, "in": "path", "required": True, "schema": _path_schema(bool(number))}
        for number, name in _PATH_PART.findall(op.path)
    ]
    summary, _, description = (inspect.getdoc(op.function) or "").partition("\n\n")
    described: dict[str, Any] = {
        "operationId": op.function.__name__,
        "summary": summary,
        "description": " ".join(description.split()),
        "parameters": parameters,
        "responses": {
            str(op.status): {"description": "Done", "content": _content(op.answer)},
            "default": {
                "description": "Refused",
                "content": {"application/problem+json": _schema("Problem")},
            },
        },
    }
    if op.method == "GET":
        parameters += [
            {"name": field.name, "in": "query", "schema": msgspec.json.schema(field.type)}
            for field in attrs.fields(op.takes)
        ]
    else:
        parameters.append(_RETRY_KEY)
        content = _FILE if op.takes is bytes else {"application/json": {"schema": body}}
        described["requestBody"] = {"required": True, "content": content}
    if op.may_be_minimal:
        parameters.append(_PREFER)
        described["responses"]["204"] = _MINIMAL
    return described


def _path_schema(is_number: bool) -> dict[str, Any]:
    return {"type": "integer", "minimum": 0} if is_number else {"type": "string"}


def _content(name: str) -> dict[str, Any]:
    return {name: {}} if "/" in name else {"application/json": _schema(name)}


def _schema(name: str) -> dict[str, Any]:
    return {"schema": {"$ref": _REFERENCE.format(name=name)}}
