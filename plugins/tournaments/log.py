"""Tournaments as a kind of log."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec

from tabletop import Event
from tabletop.extend import BotSeat, Listing, LogKind, Refused, Service, key_of, table_outline

from .commands import with_sequel
from .events import EVENTS
from .formats import Format
from .tournament import Status, Tournament

TABLES_WANTED = "tables-wanted"
"""Games have been paired, or a player's games are to be given up."""
EVERY = "tournaments"
PUBLIC = "tournaments:public"


class ListedTournament(msgspec.Struct, frozen=True, array_like=True):
    id: str
    name: str
    format: str
    ruleset: str
    status: Status
    players: int


class Tournaments(LogKind[Tournament]):
    name = "tournament"
    events = EVENTS

    def __init__(self, service: Service) -> None:
        self._service = service

    def after(self, id: str, before: Tournament | None, events: Iterable[Any]) -> Tournament:
        log = before
        for event, time in events:
            if log:
                log = log.after(event)
            else:
                is_live = bool(event.tables.clock and event.tables.clock.seconds)
                log = Tournament(id, event, time, event.organiser, is_live=is_live)
        assert log, "a log starts by founding its tournament"
        return log

    def listing(self, id: str, log: Tournament) -> Listing:
        founded, tables = log.founded, log.founded.tables
        people = {log.organiser, *(player for player in log.players if not BotSeat.parse(player))}
        indexes = {EVERY, *map(entrant_index, people), *([PUBLIC] if tables.public else [])}
        summary = ListedTournament(
            id, founded.name, founded.format, tables.setup.ruleset.id, log.status, len(log.players)
        )
        return self.listed(id, log.since, indexes, summary)

    def topics(self, before: Tournament | None, after: Tournament) -> Iterator[str]:
        if before and (len(before.games), before.withdrawn) != (len(after.games), after.withdrawn):
            yield TABLES_WANTED

    def awaited(self, log: Tournament) -> Iterator[str]:
        lacks_tables = any(game.table is None for game in log.open_games.values())
        if lacks_tables or any(stray_tables(self._service, log)):
            yield TABLES_WANTED

    def faults(self, log: Tournament, records: Sequence[bytes]) -> Iterator[str]:
        for table in stray_tables(self._service, log):
            yield f"Table {table} is in play, but its game was forfeited."


def change(
    service: Service, id: str, command: Callable[[Tournament], Sequence[Event]]
) -> Tournament:
    """Apply a command, with all that follows from it."""

    def decide(now: Tournament) -> Sequence[Event]:
        events = command(now)
        return events and with_sequel(now, format_of(service, now), events)

    return service.logs(Tournaments).do(id, decide)


def formats(service: Service) -> dict[str, Format]:
    return {each.id: each for each in service.extensions.listed("tabletop_tournament_formats")}


def format_of(service: Service, tournament: Tournament) -> Format:
    if (found := formats(service).get(id := tournament.founded.format)) is None:
        raise Refused("plugin-missing", f"This tournament's format, {id}, is not installed.")
    return found


def entrant_index(person: str) -> str:
    return f"tournaments:of:{person}"


def table_id(tournament: str, number: int) -> str:
    """It follows from its cause, so a table that is asked for twice is made once."""
    return key_of(f"{tournament} {number}")[:16]


def stray_tables(service: Service, tournament: Tournament) -> Iterator[str]:
    """Tables in play whose games have been scored as forfeits, as release 1.1 could leave them."""
    for number, game in enumerate(tournament.games):
        id = table_id(tournament.id, number)
        table = table_outline(service, id) if game.points and not game.table else None
        if table and table.status == "playing":
            yield id
