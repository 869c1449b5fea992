"""The lobby's lists. They are read from summaries, and fold no log."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec
from attrs import frozen

from ...rules.errors import PluginError
from ...storage.indexes import OwnList, member_name, member_of, person_index, public_index
from ...tables.picture import ListedTable
from ...tables.refusals import Refused
from ...tables.summary import Summary
from ...tables.table import Status
from ..callers import Caller
from ..core import Service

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
    members = service.store.page(public_index(status), cursor, size + 1)
    found = summaries(service, [member_name(member) for member in members[:size]])
    tables = (listed(service, id, summary, caller.key) for id, summary in found.items())
    return Lobby(list(filter(None, tables)), members[-2] if len(members) > size else None)


def own_tables(
    service: Service, person: str, which: OwnList, cursor: str | None = None, batch: int = 200
) -> Iterator[tuple[str, str]]:
    """A person's "open" or "finished" tables or their "analyses", newest first.

    Each is an id, and the cursor that leads on from it.
    """
    while members := service.store.page(person_index(person, which), cursor, batch):
        yield from ((member_name(member), member) for member in members)
        if len(members) < batch:
            return
        cursor = members[-1]


def is_own_table(service: Service, person: str, id: str, summary: Summary) -> bool:
    """Whether it is among the person's unfinished tables, and is a game and not an analysis."""
    is_listed, member = service.store.is_listed, member_of(id, summary.created_at)
    if not any(summary.seats) and is_listed(person_index(person, "analyses"), member):
        return False
    return is_listed(person_index(person, "open"), member)


def summaries(service: Service, ids: Sequence[str]) -> dict[str, Summary]:
    """The `Summary` of each of these tables that has a sound one."""
    found = {}
    for id, (version, stored) in zip(ids, service.store.summaries(ids), strict=True):
        with suppress(msgspec.DecodeError):
            # A log that has outgrown its summary was written to by something else.
            if 0 < version <= (summary := _decode_summary(stored)).version:
                found[id] = summary
    return found


def listed(service: Service, id: str, summary: Summary, key: str | None) -> ListedTable | None:
    """A table as a list shows it to the caller with that `key`, or None if it cannot be opened."""
    try:
        seat_names = service.table_kind.seat_names(id, summary.setup)
    except (Refused, PluginError):
        return None
    return summary.listed(id, seat_names, summary.seat_of(key))
