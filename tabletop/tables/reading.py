"""Reading JSON that came from outside."""

from typing import Any

import msgspec

from .limits import MAX_NESTING


def read_json(data: bytes | str) -> Any:
    """The value, or a ValueError that says what is wrong with the text."""
    too_deep = ValueError(f"it is nested more than {MAX_NESTING} deep")
    try:
        value = msgspec.json.decode(data)
    except RecursionError:
        raise too_deep from None
    level = [value]
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
        if not level:
            return value
    raise too_deep
