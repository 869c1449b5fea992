"""Tournaments, whose tables make themselves. A plugin adds a format with the names here.

Each hook imports what it needs, so that a command which only wants the rules loads little of it.
"""

from typing import Any

from tabletop import hookimpl

from . import formats
from .formats import Format
from .standings import Pairing, Standings

__all__ = ["Format", "Pairing", "Standings"]


@hookimpl
def tabletop_needs() -> list[str]:
    return ["club"]


@hookimpl
def tabletop_hookspecs() -> list[object]:
    return [formats]


@hookimpl
def tabletop_tournament_formats() -> list[Format]:
    from .knockout import Knockout
    from .round_robin import RoundRobin

    return [RoundRobin(), Knockout()]


@hookimpl
def tabletop_log_kinds(service: Any) -> list[Any]:
    from .log import Tournaments

    return [Tournaments(service)]


@hookimpl
def tabletop_tags() -> list[Any]:
    from .games import TAG

    return [TAG]


@hookimpl
def tabletop_reactions() -> list[Any]:
    from .games import RESULTS, TABLES
    from .running import ENTRANTS

    return [TABLES, RESULTS, ENTRANTS]


@hookimpl
def tabletop_routes() -> list[Any]:
    from .api import api
    from .pages import pages

    return [pages, api]


@hookimpl
def tabletop_page_slots() -> list[Any]:
    from .pages import SLOTS

    return SLOTS
