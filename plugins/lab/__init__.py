"""The lab and `tabletop arena`: bots play variants of a game, and a report compares them.

Each hook imports what it needs, so that a command which only wants the rules loads little of it.
"""

from typing import Any

from tabletop import hookimpl


@hookimpl
def tabletop_commands() -> list[Any]:
    from .command import arena

    return [arena]


@hookimpl
def tabletop_log_kinds() -> list[Any]:
    from .experiment import Experiments

    return [Experiments()]


@hookimpl
def tabletop_reactions() -> list[Any]:
    from .running import WORK

    return [WORK]


@hookimpl
def tabletop_jobs() -> list[Any]:
    from .running import PLAY

    return [PLAY]


@hookimpl
def tabletop_routes() -> list[Any]:
    from .pages import pages

    return [pages]


@hookimpl
def tabletop_page_slots() -> list[Any]:
    from .pages import SLOTS

    return SLOTS
