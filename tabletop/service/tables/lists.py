"""The lobby's lists. They are read from summaries, and fold no log."""

import msgspec
from attrs import frozen

from ...rules.errors import PluginError
from ...storage.indexes import browser_index, member_name, public_index
from ...tables.picture import ListedTable
from ...tables.refusals import Refused
from ...tables.summary import Summary
from ...tables.table import Status
from ..core import Service
from ..people.callers import Caller

LOBBY_PAGE = 20
_decode_summary = msgspec.json.Decoder(Summary).decode


@frozen
class Lobby:
    tables: list[ListedTable]
    next: str | None


def public_tables(
    service: Service,
    caller: Caller,
    status: Status | None,
    cursor: str | None = None,
    size: int = LOBBY_PAGE,
) -> Lobby:
    return _page(service, caller, public_index(status), cursor, size)


def own_tables(
    service: Service,
    caller: Caller,
    finished: bool,
    cursor: str | None = None,
    size: int = LOBBY_PAGE,
) -> Lobby:
    """The tables at which this browser has a seat."""
    if caller.key is None:
        return Lobby([], None)
    return _page(service, caller, browser_index(caller.key, finished), cursor, size)


def _page(service: Service, caller: Caller, index: str, cursor: str | None, size: int) -> Lobby:
    members = service.store.page(index, cursor, size + 1)
    ids, tables = [member_name(member) for member in members[:size]], []
    for id, (version, stored) in zip(ids, service.store.summaries(ids), strict=True):
        try:
            summary = _decode_summary(stored)
            # A log that has outgrown its summary was written to by something else.
            if 0 < version <= summary.version:
                seat_names = service.table_kind.seat_names(id, summary.setup)
                tables.append(summary.listed(id, seat_names, summary.seat_of(caller.key)))
        except (Refused, PluginError, msgspec.DecodeError):
            continue  # A table that cannot be opened says why on its own page.
    return Lobby(tables, members[-2] if len(members) > size else None)
