"""JSON Schemas in which a field's docstring is its description."""

import ast
import inspect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from textwrap import dedent
from typing import Any, get_args

import attrs
import msgspec


def described_schemas(kinds: list[Any], reference: str) -> tuple[Any, dict[str, Any]]:
    """What `msgspec.json.schema_components` gives, with the descriptions."""
    roots, parts = msgspec.json.schema_components(kinds, ref_template=reference)
    for cls in _classes_in(kinds):
        schema = parts.get(cls.__name__, {})
        if "description" in schema:  # An example in Python is no use to the API's reader.
            schema["description"] = " ".join(schema["description"].partition(">>>")[0].split())
        properties = schema.get("properties", {})
        for base in reversed(cls.__mro__):
            for name, text in attribute_docstrings(base).items():
                properties.get(name, {})["description"] = " ".join(text.split())
    return roots, parts


def attribute_docstrings(owner: Any) -> dict[str, str]:
    """Of a class or a module. Python discards them, so they are read from its source, if any."""
    try:
        tree: Any = ast.parse(dedent(inspect.getsource(owner)))
    except (OSError, TypeError):
        return {}
    found = {}
    for pair in pairwise(tree.body if inspect.ismodule(owner) else tree.body[0].body):
        match pair:
            case (
                ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = inspect.cleandoc(text)
    return found


def _classes_in(kinds: Iterable[Any]) -> Iterator[type]:
    met = list(dict.fromkeys(kinds))
    for kind in met:
        fields = _fields_of(kind)
        inner = get_args(kind) if fields is None else [each.type for each in fields]
        met += [each for each in inner if each not in met]
        if fields is not None:
            yield kind


def _fields_of(kind: Any) -> Iterable[Any] | None:
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        return msgspec.structs.fields(kind)
    return attrs.fields(kind) if attrs.has(kind) else None
