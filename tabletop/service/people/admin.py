"""What an admin does to people and tables."""

from collections.abc import Callable, Sequence

from ...people.events import Muted, Removed, Renamed
from ...people.person import Person
from ...rules.errors import PluginError
from ...rules.values import Event
from ...tables import chat, seating
from ...tables.commits import Change
from ...tables.events import Finished
from ...tables.log import Log
from ...tables.refusals import Refused
from ...tables.table import Table
from ..core import Service
from ..tables.commands import execute
from ..tables.kind import listing_of, outline_of
from ..tables.settling import settle
from ..tables.sitting import checked_name
from . import invitations
from .access import require_admin
from .callers import Caller

_ENDED = "An admin ended the game"


def invite(service: Service, caller: Caller, is_admin: bool) -> str:
    admin = require_admin(caller)
    service.rates.change(caller)
    return invitations.issue(service, is_admin, admin.id, caller)


def remove(service: Service, caller: Caller, id: str) -> None:
    if require_admin(caller).id == id:
        raise Refused("not-now", "To leave, delete yourself on your own page.")
    _change(service, caller, id, lambda person: [Removed()])


def mute(service: Service, caller: Caller, id: str, is_muted: bool) -> None:
    _change(service, caller, id, lambda p: [] if p.is_muted == is_muted else [Muted(is_muted)])


def rename(service: Service, caller: Caller, id: str, typed: str) -> None:
    require_admin(caller)
    name = checked_name(service.registry, typed)
    _change(service, caller, id, lambda person: [] if person.name == name else [Renamed(name)])


def outline(service: Service, caller: Caller, id: str) -> Table:
    require_admin(caller)
    if not service.tables.exists(id):
        raise Refused("not-found", "There is no such table.")
    return outline_of([entry.record for entry in service.store.read(id)])


def hide_line(service: Service, caller: Caller, id: str, number: int) -> None:
    require_admin(caller)
    execute(service, id, lambda log, now: chat.hide(log.table, number))


def end_table(service: Service, caller: Caller, id: str) -> None:
    def end(log: Log, now: int) -> Change | None:
        if log.table.status == "waiting":
            return Change((Finished((), "An admin closed the table."),))
        return seating.abandon(_ENDED) if log.table.status == "playing" else None

    require_admin(caller)
    execute(service, id, end)


def delete_table(service: Service, caller: Caller, id: str) -> None:
    """It is ended first, so that open pages hear of it and a tournament goes on."""
    outline(service, caller, id)
    while entries := service.store.read(id):
        table = outline_of([entry.record for entry in entries])
        try:
            if table.status != "finished":
                end_table(service, caller, id)
                continue
            settle(service, id, table)
        except (Refused, PluginError):
            # A table whose plugin is gone can be neither ended nor counted, but it can be deleted.
            if table.bill.tournament:
                raise
        service.store.remove(id, entries[-1].id, listing_of(id, table))


def _change(
    service: Service, caller: Caller, id: str, command: Callable[[Person], Sequence[Event]]
) -> None:
    require_admin(caller)
    service.people.do(id, lambda person: [] if person.is_gone else command(person))
