"""Lists of an option's values, as people type them."""

import json
import re
from contextlib import suppress
from typing import Any

from tabletop import SetupError
from tabletop.extend import Field

MOST_VALUES = 41

_NUMBER = r"[-+]?(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?"
_RANGE = r"([-+]?\d{1,15})(?:\s*(?:\.\.\.?|…|–|to)\s*|-|\s+-\s+)([-+]?\d{1,15})"
_ITEM = re.compile(rf"(?:{_RANGE}|({_NUMBER}))(?:[,;\s]+|$)")


def listed_values(field: Field, text: str) -> list[Any] | None:
    """The values in `1,2,`, `1 2 3` or `1-3`. None for anything else, such as a deck list."""
    text = text.strip(",; ").replace("−", "-")
    named: dict[str, object] = {"true": True, "false": False} if field.kind == "boolean" else {}
    named |= {each: field.read({field.name: each}) for each in field.choices}
    for separator in (r"\s*[,;]\s*", r"[,;\s]+"):
        pieces = re.split(separator, text.lower() if field.kind == "boolean" else text)
        if all(piece in named for piece in pieces):
            return [named[piece] for piece in dict.fromkeys(pieces)]
    if field.kind in ("string", "document"):
        return None
    if numbers := _numbers(field, text):
        return numbers
    with suppress(ValueError, RecursionError):
        values: list[Any] = json.loads(f"[{text}]")
        return values if len(values) > 1 else None
    return None


def _numbers(field: Field, text: str) -> list[Any] | None:
    found: list[Any] = []
    place = 0
    while place < len(text):
        if not (item := _ITEM.match(text, place)):
            return None
        if item[3]:
            found.append(float(item[3]) if "." in item[3] else int(item[3]))
        else:
            first, last = sorted([int(item[1]), int(item[2])])
            found += range(first, last + 1)[: MOST_VALUES + 1]
        if len(found) > MOST_VALUES:
            advice = "List fewer, such as 0 10 20 30, and then look closer."
            raise SetupError("options", f"{field.option} has over {MOST_VALUES} values. {advice}")
        place = item.end()
    return list(dict.fromkeys(found))
