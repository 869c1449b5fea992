"""Places in the pages that extensions fill."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen
from jinja2 import Environment
from markupsafe import Markup

from ...service.core import Service

logger = logging.getLogger(__name__)


@frozen
class Slot:
    """Content for a `place` in a page that is not the plugin's own.

    `draw` is a template's name, or a function from the place's values to text or `Markup`.
    """

    place: str
    draw: str | Callable[[Mapping[str, Any]], str]


def draw_slot(templates: Environment, service: Service, place: str, **values: Any) -> Markup:
    """What a template calls as `slot(place, ...)`. A part that fails is left out."""
    parts = []
    for slot in service.extensions.listed("tabletop_page_slots"):
        if slot.place == place:
            try:
                if isinstance(slot.draw, str):
                    parts.append(Markup(templates.get_template(slot.draw).render(values).strip()))
                else:
                    parts.append(slot.draw(values))
            except Exception:
                logger.exception("A part of the slot %s was left out", place)
    return Markup("\n").join(filter(None, parts))
