"""The OpenAPI document, made from the declared operations."""

import re
from functools import cache
from importlib.metadata import version
from typing import Any

import attrs
import msgspec

from .answers import ANSWERS
from .operations import OPERATIONS, VERSION_HEADER, Operation

_REFERENCE = "#/components/schemas/{name}"
_PATH_PART = re.compile(r"<(int:)?(\w+)>")
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_RETRY_KEY = {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string"}}
_PREFER = {"name": "Prefer", "in": "header", "schema": {"type": "string"}}
_MINIMAL = {
    "description": "Done, with Prefer: return=minimal",
    "headers": {VERSION_HEADER: {"schema": {"type": "integer"}}},
}


@cache
def document() -> dict[str, Any]:
    bodies = {op.takes for op in OPERATIONS if op.method == "POST" and op.takes is not bytes}
    _, schemas = msgspec.json.schema_components(list(bodies), ref_template=_REFERENCE)
    paths: dict[str, Any] = {}
    for op in OPERATIONS:
        paths.setdefault(_PATH_PART.sub(r"{\2}", op.path), {})[op.method.lower()] = _describe(op)
    closed = {name: {**schemas[name], "additionalProperties": False} for name in sorted(schemas)}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tabletop", "version": version("focus-tabletop")},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": {**closed, **answer_schemas()},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def answer_schemas() -> dict[str, Any]:
    """Each answer with its parts written out in it, so that only the answers have public names."""
    roots, parts = msgspec.json.schema_components(list(ANSWERS.values()), ref_template="{name}")

    def whole(schema: Any) -> Any:
        if isinstance(schema, list):
            return list(map(whole, schema))
        if not isinstance(schema, dict):
            return schema
        if "$ref" in schema:
            return whole({k: v for k, v in parts[schema["$ref"]].items() if k != "title"})
        return {key: whole(value) for key, value in schema.items()}

    return dict(zip(ANSWERS, map(whole, roots), strict=True))


def _describe(op: Operation) -> dict[str, Any]:
    parameters: list[dict[str, Any]] = [
        {"name": name, "in": "path", "required": True, "schema": _path_schema(bool(number))}
        for number, name in _PATH_PART.findall(op.path)
    ]
    described: dict[str, Any] = {
        "operationId": op.function.__name__,
        "summary": op.function.__doc__,
        "parameters": parameters,
        "responses": {
            str(op.status): {"description": "Done", "content": _content(op.answer)},
            "default": {
                "description": "Refused",
                "content": {"application/problem+json": _schema("Problem")},
            },
        },
    }
    if op.takes and op.method == "GET":
        parameters += [
            {"name": field.name, "in": "query", "schema": msgspec.json.schema(field.type)}
            for field in attrs.fields(op.takes)
        ]
    elif op.takes:
        parameters.append(_RETRY_KEY)
        content = _FILE if op.takes is bytes else _content(op.takes.__name__)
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
