"""What is done to a table over its players' heads. Whoever calls these has checked who may."""

from ...rules.errors import PluginError
from ...storage.store import version_of
from ...tables import chat, seating
from ...tables.commits import Change
from ...tables.events import Finished
from ...tables.log import Log
from ...tables.refusals import Refused
from ...tables.table import Table
from ..core import Service
from .commands import execute
from .kind import listing_of, outline_of


def table_outline(service: Service, id: str) -> Table | None:
    """A table's seats, status and chat, which take no plugin to read. None if there is no table."""
    entries = service.store.read(id) if service.tables.exists(id) else ()
    return outline_of([entry.record for entry in entries]) if entries else None


def hide_line(service: Service, id: str, number: int) -> None:
    """Hide the line of a table's chat that has this number."""
    execute(service, id, lambda log, now: chat.hide(log.table, number))


def call_off(service: Service, id: str, reason: str, absent: int | None = None) -> None:
    """End a table with no result, if it is not over. `absent` is the seat that is to blame."""

    def end(log: Log, now: int) -> Change | None:
        if log.table.status == "waiting":
            return Change((Finished((), f"{reason}."),))
        return seating.abandon(reason, absent) if log.table.status == "playing" else None

    execute(service, id, end)


def resign_seat(service: Service, id: str, seat: int) -> None:
    """Resign for a seat, if it is still playing."""

    def resign(log: Log, now: int) -> Change | None:
        is_on = log.table.status == "playing"
        return seating.leave(log.table, seat, "resigned") if is_on else None

    execute(service, id, resign)


def delete_table(service: Service, id: str, reason: str) -> None:
    """Delete a table. It is called off first, so that open pages and reactions hear of its end."""
    while entries := service.store.read(id):
        table = outline_of([entry.record for entry in entries])
        try:
            if table.status != "finished":
                call_off(service, id, reason)
                continue
            settle(service, id, table, version_of(entries[-1].id))
        except (Refused, PluginError):
            # One whose plugin is gone cannot be ended, but can be deleted if nothing waits for it.
            if table.metadata.tags:
                raise
        service.store.remove(id, entries[-1].id, listing_of(id, table))


def settle(service: Service, id: str, table: Table, version: int) -> None:
    """Run the reactions that would find nothing once the table's log is gone."""
    tags = {"", *table.metadata.tags}
    for name, absent in service.reactions.absent.items():
        if absent.before_delete and absent.tag in tags:
            raise Refused("not-now", f"The reaction {name} needs this table, and is left out.")
    for reaction in service.reactions.all:
        if reaction.before_delete and reaction.tag in tags:
            reaction.run(service, id, version)
