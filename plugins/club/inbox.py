"""A person's tables. Their index is written with each commit, so the inbox is never behind."""

from itertools import islice
from math import inf
from typing import Any, Literal, Self, TypeAlias

from attrs import asdict, frozen

from tabletop.extend import (
    ListedTable,
    Refused,
    Service,
    Summary,
    is_own_table,
    listed,
    own_tables,
    summaries,
)

Result: TypeAlias = Literal["won", "lost", "drawn"]
Call: TypeAlias = Literal["challenge", "turn", "offer"]

PAGE = 20
MOST_ROWS = 30
"""A list on a page grows to so many rows to show the tables that wait."""
MAX_OPEN = 5_000
"""Of a person's unfinished tables, so many of the newest are looked at."""
MAX_CHALLENGES = 200
"""Waiting for one person, so that strangers cannot crowd out their games."""
_SEARCHED = 2_000
"""How many finished games one page of a search looks through."""
_BATCH = 200
_OPEN = "open-"
_REMATCH_WAITS = 86_400_000


@frozen
class OwnTable(ListedTable):
    waiting_for_you: bool
    waiting_for: Call | None
    seconds_left: float | None
    result: Result | None


@frozen
class Inbox:
    tables: list[OwnTable]
    next: str | None


@frozen
class Search:
    """Among finished games."""

    ruleset: str | None = None
    opponent: str | None = None
    """A person's id, or a part of a name."""
    result: Result | None = None

    def finds(self, summary: Summary, person: str) -> bool:
        own, wanted = summary.seat_of(person), (self.opponent or "").strip().casefold()
        others = (seat for number, seat in enumerate(summary.seats) if seat and number != own)
        return (
            self.ruleset in (None, summary.ruleset)
            and self.result in (None, _result(summary, person))
            and (
                not wanted or any(wanted == s.person or wanted in s.name.casefold() for s in others)
            )
        )


def table_ids(
    service: Service, person: str, which: Literal["open", "finished"], most: int
) -> list[str]:
    return [id for id, _ in islice(own_tables(service, person, which), most)]


class OpenTables:
    """A person's unfinished tables. A stream keeps one, and reads only the tables that change."""

    def __init__(self, service: Service, person: str) -> None:
        self._service, self._person = service, person
        self._order: dict[str, tuple[int, float, int]] = {}
        self.summaries: dict[str, Summary] = {}
        """It also has the finished ones that may have something to say: an offer, or a refusal."""

    def update(self, changed: set[str] | None = None) -> Self:
        service, person = self._service, self._person
        ids = table_ids(service, person, "open", MAX_OPEN) if changed is None else list(changed)
        found = summaries(service, [id for id in ids if ":" not in id])
        for id in ids:
            self.summaries.pop(id, None)
            self._order.pop(id, None)
            if (summary := found.get(id)) is None:
                continue
            may_be_other = changed or not any(summary.seats)
            if may_be_other and not is_own_table(service, person, id, summary):
                continue
            if waiting := waiting_for(service, summary, person):
                self._order[id] = (0, waiting.deadline or inf, summary.time)
            elif summary.status != "finished":
                self._order[id] = (1, 0, -summary.time)
            elif None not in summary.seats:
                continue
            self.summaries[id] = summary
        return self

    def in_order(self) -> list[str]:
        """Those that wait for the person come first, by time left; then the latest to change."""
        return sorted(self._order, key=self._order.__getitem__)

    def waiting(self) -> list[str]:
        waiting = (id for id, order in self._order.items() if not order[0])
        return sorted(waiting, key=self._order.__getitem__)


def unfinished(service: Service, person: str) -> dict[str, Summary]:
    tables = OpenTables(service, person).update()
    return {id: tables.summaries[id] for id in tables.in_order()}


def waiting_for(service: Service, summary: Summary, person: str) -> Any:
    """The offer of a rematch stays open at its table, but calls for an answer only for a day."""
    is_stale = summary.ended_at and service.now() - summary.time > _REMATCH_WAITS
    return None if is_stale else summary.waiting_for(person)


def count_challenges(service: Service, person: str) -> int:
    found = unfinished(service, person).values()
    return sum(each.person == person for summary in found for each in summary.reserved)


def acquaintances(service: Service, person: str) -> set[str]:
    """The people at the person's latest tables."""
    ids = table_ids(service, person, "open", 50) + table_ids(service, person, "finished", 50)
    seats = (seat for summary in summaries(service, ids).values() for seat in summary.seats)
    return {seat.person for seat in seats if seat and seat.person} - {person}


def open_page(service: Service, person: str, cursor: str | None, size: int | None = None) -> Inbox:
    """With no `size`, the first page holds every table that waits for the person."""
    return page_of(service, person, OpenTables(service, person).update(), cursor, size)


def page_of(
    service: Service, person: str, found: OpenTables, cursor: str | None, size: int | None
) -> Inbox:
    skipped = (cursor or f"{_OPEN}0").removeprefix(_OPEN)
    if not (skipped.isascii() and skipped.isdecimal() and len(skipped) < 9):
        raise Refused("bad-field", "That is not a cursor of this list.", "cursor")
    ids, waiting = found.in_order(), len(found.waiting())
    most = min(waiting, MOST_ROWS) if size else waiting
    end = int(skipped) + max(size or PAGE, most - int(skipped))
    tables = _own(service, person, {id: found.summaries[id] for id in ids[int(skipped) : end]})
    return Inbox(tables, f"{_OPEN}{end}" if end < len(ids) else None)


def finished_page(
    service: Service, person: str, search: Search, cursor: str | None, size: int = PAGE
) -> Inbox:
    """A page of a search may be short, or empty, and still have a `next`."""
    found: dict[str, Summary] = {}
    batch = size + 1 if search == Search() else _BATCH
    tables = islice(own_tables(service, person, "finished", cursor, batch), _SEARCHED)
    looked_at = 0
    while some := dict(islice(tables, batch)):
        stored = summaries(service, list(some))
        for id, its_cursor in some.items():
            if id in stored and search.finds(stored[id], person):
                if len(found) == size:
                    return Inbox(_own(service, person, found), cursor)
                found[id] = stored[id]
            cursor, looked_at = its_cursor, looked_at + 1
    return Inbox(_own(service, person, found), cursor if looked_at == _SEARCHED else None)


def whole_page(service: Service, person: str, cursor: str | None) -> Inbox:
    """The unfinished tables, and after them the finished ones."""
    first = Inbox([], None)
    if cursor is None or cursor.startswith(_OPEN):
        first, cursor = open_page(service, person, cursor), None
    if first.next:
        return first
    rest = finished_page(service, person, Search(), cursor)
    others = (table for table in rest.tables if not table.waiting_for_you)
    return Inbox([*first.tables, *others], rest.next)


def _own(service: Service, person: str, found: dict[str, Summary]) -> list[OwnTable]:
    tables, now = [], service.now()
    for id, summary in found.items():
        if table := listed(service, id, summary, person):
            waiting = waiting_for(service, summary, person)
            left = max(waiting.deadline - now, 0) / 1000 if waiting and waiting.deadline else None
            own = OwnTable(
                **asdict(table, recurse=False),
                waiting_for_you=waiting is not None,
                waiting_for=waiting.call if waiting else None,
                seconds_left=left,
                result=_result(summary, person),
            )
            tables.append(own)
    return tables


def _result(summary: Summary, person: str) -> Result | None:
    number = summary.seat_of(person)
    seat = None if number is None else summary.seats[number]
    outcome = summary.outcome
    if not (seat and outcome and (outcome.winners or outcome.lost or summary.is_drawn)):
        return None
    if summary.is_drawn and not seat.left:
        return "drawn"
    return "won" if number in outcome.winners and not seat.left else "lost"
