"""The club: people and their devices, invitations, admins, the inbox and notices.

Each hook imports what it needs, so that a command which only wants the rules loads none of it.
"""

from functools import cache
from importlib import import_module
from typing import Any

from tabletop import hookimpl


@hookimpl
def tabletop_log_kinds() -> list[Any]:
    from .invitations import Invitations
    from .logs import Profiles

    return [Profiles(), Invitations()]


@hookimpl
def tabletop_reactions() -> list[Any]:
    from .following import FOLLOWING, NEWCOMERS
    from .notices import NOTICES

    return [FOLLOWING, NEWCOMERS, NOTICES]


@hookimpl
def tabletop_jobs() -> list[Any]:
    from .notices import SEND

    return [SEND]


@hookimpl
def tabletop_routes() -> list[Any]:
    from .api import api
    from .pages import pages

    return [pages, api]


@hookimpl
def tabletop_page_slots() -> list[Any]:
    from .pages.slots import SLOTS

    return SLOTS


@hookimpl
def tabletop_commands() -> list[Any]:
    from .cli import invite

    return [invite]


@hookimpl
def tabletop_serve_flags() -> list[Any]:
    from .cli import PUSH_SERVICES

    return [PUSH_SERVICES]


@hookimpl
def tabletop_startup(service: Any) -> str | None:
    from .people import listed

    is_locked = service.private and not listed(service)[0]
    return "Nobody can get in yet. `tabletop invite --admin` prints a link." if is_locked else None


@hookimpl(trylast=True)
def tabletop_identify(service: Any, caller: Any) -> Any:
    return _access().identify(service, caller)


@hookimpl
def tabletop_authorize(service: Any, caller: Any, verb: str, subject: Any) -> Any:
    return None if verb == "enter" else _access().refusal(service, caller, verb, subject)


@hookimpl
def tabletop_find_person(service: Any, id: str) -> Any:
    return service.kinds["person"].find(id)


@hookimpl
def tabletop_remember_person(service: Any, caller: Any, name: str | None) -> Any:
    from .people import store

    return store(service, caller, name)


@hookimpl
def tabletop_watch(service: Any, caller: Any, table: str | None) -> Any:
    from .watching import watcher_for

    return watcher_for(service, caller, table)


@cache
def _access() -> Any:
    """Every request comes this way, and an import statement is slow for that."""
    return import_module(".access", __name__)
