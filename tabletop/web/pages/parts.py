"""The HTML of a frame's parts. Those beside the board come round again with every turn."""

from collections.abc import Collection, Hashable
from operator import attrgetter
from typing import Any

from attrs import evolve, fields_dict
from cachetools import LRUCache
from jinja2 import Environment

from ...tables.commits import encode
from ...tables.picture import SeenTable

_OF_THE_POSITION = ("board", "marks")
_MOVING: dict[str, Any] = {"version": 0, "latest": 0, "legal": (), "view": {}, "marks": ()}
_UNKEYED = dict.fromkeys(("table", "board", "panels", "game"))
_steady_fields = attrgetter(*fields_dict(SeenTable).keys() - {*_MOVING, "clocks"})
_CACHED_CHARACTERS = 4_000_000
_cache: LRUCache[Hashable, tuple[dict[str, str], int]] = LRUCache(
    _CACHED_CHARACTERS, lambda cached: min(cached[1], _CACHED_CHARACTERS)
)


def render_parts(
    templates: Environment, parts: Collection[str], context: dict[str, Any]
) -> dict[str, str]:
    """A part's template must depend on nothing but the context.

    Only the board and the marks are given the position and the times on the clocks.
    """
    table = context["table"]
    clocks = table.clocks and (0,) * len(table.clocks)
    inputs = encode([context | _UNKEYED, _steady_fields(table), clocks])
    key = templates, context["game"], tuple(parts), inputs
    if (cached := _cache.get(key)) is None:
        steady = evolve(table, **_MOVING | {"clocks": clocks})
        beside = context | {"table": steady, "board": None, "panels": None}
        drawn = {x: _render(templates, x, beside) for x in parts if x not in _OF_THE_POSITION}
        cached = _cache[key] = drawn, len(inputs) + sum(map(len, drawn.values()))
    marks = _render(templates, "marks", context) if table.marks else ""
    return {"board": _render(templates, "board", context), "marks": marks, **cached[0]}


def _render(templates: Environment, part: str, context: dict[str, Any]) -> str:
    return templates.get_template(f"parts/{part}.html").render(context).strip()
