"""Ratings: counting each rated game once, and a leaderboard for each ruleset.

Each hook imports what it needs, so that a command which only wants the rules loads none of it.
"""

from typing import Any

from tabletop import hookimpl


@hookimpl
def tabletop_needs() -> list[str]:
    return ["club"]


@hookimpl
def tabletop_log_kinds() -> list[Any]:
    from .ladder import Ladders

    return [Ladders()]


@hookimpl
def tabletop_tags() -> list[Any]:
    from .eligibility import RATED

    return [RATED]


@hookimpl
def tabletop_reactions() -> list[Any]:
    from .ladders import RATINGS

    return [RATINGS]


@hookimpl
def tabletop_routes() -> list[Any]:
    from .routes import api, pages

    return [pages, api]


@hookimpl
def tabletop_page_slots() -> list[Any]:
    from .routes import SLOTS

    return SLOTS
