"""Tournaments as a kind of log."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from ...storage import keys
from ...storage.indexes import Listing, member_of
from ...storage.store import Store
from ...tables.commits import encode
from ...tables.table import Status
from ...tournaments.events import TOURNAMENT_EVENTS, Format
from ...tournaments.tournament import Tournament
from ..event_logs import EventKind, Timed
from ..kinds import Outline
from ..people.callers import ID_LENGTH, key_of
from ..tables.kind import outline_of

TOURNAMENT = "tournament"
TABLES_WANTED = "tables-wanted"
"""Games have been paired, or a player's games are to be given up."""
EVERY = "tournaments"
PUBLIC = "tournaments:public"


def entrant_index(person: str) -> str:
    return f"tournaments:of:{person}"


def table_id(tournament: str, number: int) -> str:
    """It follows from its cause, so a table that is asked for twice is made once."""
    return key_of(f"{tournament} {number}")[:ID_LENGTH]


def stray_tables(store: Store, tournament: Tournament) -> Iterator[str]:
    """Tables in play whose games have been scored as forfeits, as release 1.1 could leave them."""
    for number, game in enumerate(tournament.games):
        table = table_id(tournament.id, number)
        entries = store.read(table) if game.points and not game.table else ()
        if entries and outline_of([entry.record for entry in entries]).status == "playing":
            yield table


class ListedTournament(msgspec.Struct, frozen=True, array_like=True):
    id: str
    name: str
    format: Format
    ruleset: str
    status: Status
    players: int


class TournamentKind(EventKind[Tournament]):
    name = TOURNAMENT
    events = TOURNAMENT_EVENTS

    def __init__(self, store: Store) -> None:
        self._store = store

    def after(self, id: str, before: Tournament | None, events: Iterable[Timed]) -> Tournament:
        log = before
        for event, time in events:
            log = log.after(event) if log else Tournament(id, event, time, event.organiser)
        assert log, "a log starts by founding its tournament"
        return log

    def listing(self, id: str, log: Tournament) -> Listing:
        founded, tables = log.founded, log.founded.tables
        people = {log.organiser, *(player for player in log.players if ":" not in player)}
        indexes = {EVERY, *map(entrant_index, people), *([PUBLIC] if tables.public else [])}
        listed = ListedTournament(
            id, founded.name, founded.format, tables.setup.ruleset.id, log.status, len(log.players)
        )
        member = member_of(keys.log_name(TOURNAMENT, id), log.since)
        return Listing(member, frozenset(indexes), summary=encode(listed))

    def news(self, before: Tournament | None, after: Tournament) -> Iterator[str]:
        if before and (len(before.games), before.withdrawn) != (len(after.games), after.withdrawn):
            yield TABLES_WANTED

    def outline(self, id: str, records: Sequence[bytes]) -> Outline:
        log = self.fold(id, None, records)
        lacks_tables = any(game.table is None for game in log.open_games.values())
        has_work = lacks_tables or any(stray_tables(self._store, log))
        return Outline(self.listing(id, log), (TABLES_WANTED,) if has_work else ())

    def faults(self, log: Tournament, records: Sequence[bytes]) -> Iterator[str]:
        for table in stray_tables(self._store, log):
            yield f"Table {table} is in play, but its game was forfeited."
