"""Markdown for the routes and their fields, from the OpenAPI document."""

import json

from tabletop.web.api.openapi import document, operations_of
from tests.site import offline_app


def openapi():
    app = offline_app()
    return document(app.extensions["service"], operations_of(app))


def operations(described):
    for path, methods in described["paths"].items():
        yield from ((f"{method.upper()} {path}", each) for method, each in methods.items())


def content(part):
    """The name of its schema, or else its media type."""
    ((media, held),) = part["content"].items()
    return held.get("schema", {}).get("$ref", "").rpartition("/")[2] or media


def success(operation):
    status, answer = next(iter(operation["responses"].items()))
    return status, content(answer)


def page(described):
    schemas = described["components"]["schemas"]
    bodies = [content(op["requestBody"]) for _, op in operations(described) if "requestBody" in op]
    answers = ["Table", *(success(op)[1] for _, op in operations(described)), "Problem"]
    in_place = {name for name in bodies if name in schemas and _is_short(schemas[name], 5)}
    blocks = ["## Routes", "\n".join(_route(*x, schemas, in_place) for x in operations(described))]
    parts = [name for name in schemas if name not in {*answers, *in_place}]
    shown = {}
    for heading, listed in [("Answers", dict.fromkeys(answers)), ("Request bodies", parts)]:
        blocks.append(f"## {heading}")
        for name in (each for each in listed if schemas.get(each, {}).get("properties")):
            like = {} if name == "Table" else schemas["Table"]["properties"]
            fields = "\n".join(_fields(schemas[name], like, shown, is_body=name in parts))
            blocks += [f"### {name}", _said(schemas[name]), fields]
    return "\n\n".join(filter(None, blocks))


def _route(route, operation, schemas, in_place):
    def link(name):
        if name not in schemas:
            return f"`{name}`"
        return f"[{name}](#{name.lower()})" if "properties" in schemas[name] else "an object"

    said = [operation["summary"], operation["description"]]
    if query := [each for each in operation["parameters"] if each["in"] == "query"]:
        fields = {each["name"]: each["schema"] for each in query}
        said.append(f"Query: {_in_line({'properties': fields, 'required': ()}, True)}.")
    if body := operation.get("requestBody"):
        name = content(body)
        takes = _in_line(schemas[name], is_body=True) if name in in_place else link(name)
        said.append(takes and f"Takes {takes}.")
    status, answer = success(operation)
    said.append(f"Gives {'' if status == '200' else f'{status} and '}{link(answer)}.")
    return f"- `{route}`: {' '.join(filter(None, said))}"


def _fields(schema, like, shown, is_body, indent=""):
    """`like` has a table's fields, which are only named in anything that has most of them."""
    fields = schema.get("properties", {})
    same = [name for name in fields if fields[name] == like.get(name)]
    if len(same) > 9:
        listed = "Every field" if len(same) == len(like) else ", ".join(f"`{x}`" for x in same)
        yield f"{indent}- {listed} of a [Table](#table)."
        fields = {name: each for name, each in fields.items() if name not in same}
    for name, field in fields.items():
        inner = _object_in(field)
        said, below = [_said(field)], ()
        if (key := json.dumps(inner.get("properties"))) in shown:
            said.append(f"The same fields as in `{shown[key]}`.")
        elif inner:
            shown[key] = name
            said.append(_said(inner) if inner is not field else "")
            if _is_short(inner, 8):
                said.append(f"Its fields are {_in_line(inner)}.")
            else:
                below = _fields(inner, like, shown, is_body, indent + "  ")
        said = " ".join(filter(None, said))
        yield f"{indent}- {_typed(name, schema, is_body)}{': ' if said else ''}{said}"
        yield from below


def _in_line(schema, is_body=False):
    return ", ".join(_typed(name, schema, is_body) for name in schema["properties"])


def _typed(name, schema, is_body):
    field = schema["properties"][name]
    note = ""
    if is_body and name not in schema["required"]:
        default = field.get("default")
        note = f", default `{json.dumps(default)}`" if default else ", optional"
    kind = _type(field).removeprefix("null or ") if note else _type(field)
    return f"`{name}` ({kind}{note})"


def _type(schema):
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(sorted(map(_type, schema["anyOf"]), key="null".__ne__))
    if "enum" in schema:
        return "/".join(f"`{each}`" for each in schema["enum"])
    if schema.get("type") == "array":
        return f"list of {_type(schema['items'])}" if schema.get("items") else "list"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"map of {_type(schema['additionalProperties'])}"
    return schema.get("type", "any")


def _object_in(schema):
    """The object that a field holds, perhaps in a list, in a map or in place of null."""
    held = [*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")]
    inner = (_object_in(each) for each in held if isinstance(each, dict))
    return schema if "properties" in schema else next(filter(None, inner), {})


def _is_short(schema, most):
    fields = schema.get("properties", {}).values()
    return len(fields) <= most and not any(_said(x) or _object_in(x) for x in fields)


def _said(schema):
    return " ".join(schema.get("description", "").split())
