"""Reading one table as a caller sees it, and its history. Nothing here writes."""

from collections.abc import Hashable
from itertools import islice

from attrs import evolve, frozen

from ...tables import seen
from ...tables.history import HistoryLine, history
from ...tables.log import Log
from ...tables.picture import SeenTable
from ..callers import Caller
from ..core import Service
from .rematches import await_rematch, who_has_gone

HISTORY_PAGE = 500


@frozen
class History:
    entries: list[HistoryLine]
    next: int | None


def show(
    service: Service, caller: Caller, log: Log, at: int | None = None, reveal: bool = False
) -> SeenTable:
    """The table as the caller may see it, now or at an earlier version."""
    await_rematch(service, log.table)
    caller = caller.as_viewer(log.table)
    viewer = seen.viewer_for(log, caller.seat_at(log.table), reveal)
    shown = seen.show(log, viewer, service.store.now(), at, caller.is_host(log.table))
    if shown.analysis:
        editors = service.extensions.implementing("tabletop_edits_analyses")
        shown = seen.in_analysis(log, shown, shown.host and bool(editors))
    if "rematch" in shown.can and who_has_gone(service, log.table):
        shown = evolve(shown, can=tuple(each for each in shown.can if each != "rematch"))
    return evolve(shown, outdated=True) if service.registry.is_outdated(log.table.setup) else shown


def audience(caller: Caller, log: Log) -> Hashable:
    """All that a picture takes from the caller. Streams that agree in it get the same events."""
    table = log.table
    return caller.seat_at(table), caller.is_host(table), table.reserved_for(caller.person_id)


def history_page(caller: Caller, log: Log, after: int = 0, reveal: bool = False) -> History:
    viewer = seen.viewer_for(log, caller.as_viewer(log.table).seat_at(log.table), reveal)
    lines = list(islice(history(log, viewer, after), HISTORY_PAGE + 1))
    more = len(lines) > HISTORY_PAGE
    return History(lines[:HISTORY_PAGE], lines[-2].version if more else None)
