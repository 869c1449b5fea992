"""Study: lessons, the board editor, links to positions, the analysis board and reviews.

Each hook imports what it needs, so that a command which only wants the rules loads none of it.
"""

from typing import Any

from tabletop import hookimpl


@hookimpl
def tabletop_routes() -> list[Any]:
    # Importing a module adds its routes to the blueprints.
    from . import analysis_routes, lessons, positions, review_routes  # noqa: F401
    from .blueprints import api, pages

    return [pages, api]


@hookimpl
def tabletop_jobs() -> list[Any]:
    from .estimates import ESTIMATE
    from .reviews import REVIEW

    return [ESTIMATE, REVIEW]


@hookimpl
def tabletop_page_slots() -> list[Any]:
    from tabletop.extend import Slot

    places = ("front-game-first", "front-last-lists", "rules-top", "form-options", "form-buttons")
    at_table = ("head", "under-board", "side", "replay", "record", "controls", "copies", "dialogs")
    every = (*places, *(f"table-{each}" for each in at_table))
    return [Slot(place, f"study/slots/{place}.html") for place in every]


@hookimpl
def tabletop_edits_analyses() -> None:
    pass
