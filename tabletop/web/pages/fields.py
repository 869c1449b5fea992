"""The fields of a form, made from the schema of a ruleset's or a house rule's options."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Literal

from attrs import frozen

from ...rules.options import options_class, options_schema
from ...tables.reading import read_json
from ...tables.refusals import Refused

_LARGEST_EXACT = 10**15

Kind = Literal["boolean", "integer", "number", "string", "choice", "document", "json"]


@frozen
class Field:
    """One option of a ruleset or house rule, as a form asks for it."""

    option: str
    name: str
    """Its name in the form."""
    kind: Kind
    schema: Mapping[str, Any]

    @staticmethod
    @cache
    def of(rules: type, prefix: str = "") -> list["Field"]:
        """A field for each option of a ruleset or house rule, named `PREFIX.OPTION`."""
        schema, fields = options_schema(options_class(rules)), []
        for option, own in schema["properties"].items():
            shared = schema.get("$defs", {}).get(own.get("$ref", "").rpartition("/")[2], {})
            whole = {**shared, **own}
            fields.append(Field(option, f"{prefix}.{option}", _kind(whole), whole))
        return fields

    @property
    def default(self) -> str:
        return self.text_of(self.schema["default"])

    @property
    def choices(self) -> dict[str, str]:
        """The values that it must or may take, with their labels."""
        listed = {self.text_of(value): str(value) for value in self.schema.get("enum", ())}
        presets = self.schema.get("x-presets", ())
        return listed | {self.text_of(preset["value"]): preset["label"] for preset in presets}

    @property
    def own_name(self) -> str:
        """Where a document is pasted or uploaded."""
        return f"{self.name}.own"

    def text_of(self, value: object) -> str:
        if self.kind in ("string", "document"):
            return str(value)
        return "" if value is None else json.dumps(value, ensure_ascii=False)

    def words_for(self, value: object) -> str:
        text = self.text_of(value)
        if self.kind == "boolean":
            return "yes" if value else "no"
        if self.kind in ("integer", "number"):
            return text
        return self.choices.get(text, "custom" if self.kind in ("document", "json") else text)

    def read(self, typed: Mapping[str, str]) -> object:
        """The option's value. A number or JSON left blank is the default."""
        if self.kind == "boolean":
            return self.name in typed
        text = typed.get(self.name, self.default)
        if self.kind == "document" and typed.get(self.own_name, "").strip():
            return typed[self.own_name]
        if self.kind in ("string", "document"):
            return text
        if not text.strip():
            return self.schema["default"]
        if self.kind in ("integer", "number"):
            return read_number(text, self.schema["title"], self.name)
        try:
            return read_json(text)
        except ValueError as error:
            detail = f"{self.schema['title']} must be written as JSON. {error}."
            raise Refused("bad-field", detail, self.name) from None


def notable_options(rules: type, options: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The label and value of each document, such as a deck, and of what is not at its default."""
    return [
        (field.schema["title"], field.words_for(options[field.option]))
        for field in Field.of(rules)
        if field.option in options
        and (field.kind == "document" or options[field.option] != field.schema["default"])
    ]


def read_number(text: str, label: str, field: str) -> int | float:
    with suppress(ValueError):
        if abs(number := float(text)) < _LARGEST_EXACT:
            return int(number) if number.is_integer() else number
    raise Refused("bad-field", f"{label} must be a number of at most 15 digits.", field)


def _kind(schema: Mapping[str, Any]) -> Kind:
    if schema.get("x-document"):
        return "document"
    if "enum" in schema:
        return "choice"
    kind: Kind = schema.get("type", "json")
    return kind if kind in ("boolean", "integer", "number", "string") else "json"
