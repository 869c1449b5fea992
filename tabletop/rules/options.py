"""Options: one attrs class gives a table's form, its JSON Schema and its validation."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, get_type_hints

import attrs
import msgspec

from .converter import Misfit, from_plain, to_plain
from .errors import SetupError

T = TypeVar("T")
_SCHEMA = "tabletop.schema"
_RESOLVED = "tabletop.resolved"


@attrs.frozen
class NoOptions:
    """The options of a game that has none."""


@attrs.frozen
class Preview:
    """What `prepare` made of the options, shown to the host before the game.

    It has a one-line `summary`, `notes`, `warnings`, and a `grid` of strings whose first row and
    first column are headings.
    """

    summary: str
    grid: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def plain_preview(preview: Preview) -> Preview:
    """The preview with each `Remark` as ordinary text: msgspec encodes no subclass of `str`."""
    return Preview(
        str(preview.summary),
        tuple(tuple(map(str, row)) for row in preview.grid),
        tuple(map(str, preview.notes)),
        tuple(map(str, preview.warnings)),
    )


class Remark(str):
    """A problem, note or warning: a string with `text` about one `line` of a document `option`.

    The form links to that line (from 1), and selects `found` there. `suggestions` maps the label of
    a button to the text that it puts in place of `found`.

    >>> Remark("words", 3, "there is no such word.", "teh", {"the": "the"})
    'Line 3: there is no such word.'
    """

    option: str
    line: int
    text: str
    found: str
    suggestions: Mapping[str, str]

    def __new__(
        cls,
        option: str,
        line: int,
        text: str,
        found: str = "",
        suggestions: Mapping[str, str] | None = None,
    ) -> "Remark":
        self = super().__new__(cls, f"Line {line}: {text}")
        self.option, self.line, self.text = option, line, text
        self.found, self.suggestions = found, dict(suggestions or {})
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Remark, (self.option, self.line, self.text, self.found, self.suggestions)


def option(
    default: T,
    label: str = "",
    *,
    help: str = "",
    minimum: int | None = None,
    maximum: int | None = None,
    presets: Mapping[Any, str] | None = None,
    document: bool = False,
    resolved: bool = False,
) -> T:
    """A field of an options class, which is a frozen attrs class. The form is made from those.

    Annotate it as `int`, `bool`, `str`, or a `Literal` for a choice. Both bounds are allowed.
    `presets` maps suggested values to their labels. A `document` is long text that may be pasted or
    uploaded. A `resolved` field is filled in by `prepare` and stored, but never asked for.
    """

    def check_range(_self: object, field: Any, value: Any) -> None:
        if minimum is not None and value < minimum:
            raise SetupError(field.name, f"{field.name} must be at least {minimum}.")
        if maximum is not None and value > maximum:
            raise SetupError(field.name, f"{field.name} must be at most {maximum}.")

    schema = {
        "title": label or None,
        "description": help or None,
        "minimum": minimum,
        "maximum": maximum,
        "x-presets": presets and [{"value": v, "label": text} for v, text in presets.items()],
        "x-document": document or None,
    }
    metadata = {_SCHEMA: {k: v for k, v in schema.items() if v is not None}, _RESOLVED: resolved}
    return attrs.field(default=default, validator=check_range, metadata=metadata)


@cache
def options_class(plugin: type) -> Any:
    """The class that a ruleset or house rule names in its `options` annotation."""
    kind = get_type_hints(plugin)["options"]
    return NoOptions if kind is Any else attrs.resolve_types(kind)


def _asked_for(kind: type) -> Sequence[Any]:
    return [field for field in attrs.fields(kind) if not field.metadata.get(_RESOLVED)]


def options_schema(kind: type) -> dict[str, Any]:
    """The JSON Schema of the options that a host may give."""
    fields = _asked_for(kind)
    schemas, definitions = msgspec.json.schema_components([field.type for field in fields])
    defaults = shown_options(kind())
    properties = {
        field.name: {
            **schema,
            "title": field.name.replace("_", " ").capitalize(),
            "default": defaults[field.name],
            **field.metadata.get(_SCHEMA, {}),
        }
        for field, schema in zip(fields, schemas, strict=True)
    }
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return {**schema, "$defs": definitions} if definitions else schema


def shown_options(options: object) -> dict[str, Any]:
    """The options as JSON values, less the resolved ones."""
    return {f.name: to_plain(getattr(options, f.name)) for f in _asked_for(type(options))}


def read_options(kind: type[T], given: Mapping[str, Any], owner: str) -> T:
    """Check the options that a host gave for `owner`, and fill in the defaults."""
    known = [field.name for field in _asked_for(kind)]
    for name in given:
        if name not in known:
            offer = f"Its options are {', '.join(known)}." if known else "It takes none."
            raise SetupError("options", f"{owner} has no option called {name[:60]}. {offer}")
    try:
        return from_plain(dict(given), kind)
    except Misfit as misfit:
        for cause in getattr(misfit.__cause__, "exceptions", ()):
            if isinstance(cause, SetupError):
                raise cause from None
        field = misfit.faults[0][0].split(".")[0].split("[")[0]
        raise SetupError(field or "options", f"{owner}: {misfit}.") from None
