"""Tournaments as a kind of log."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from ...storage import keys
from ...storage.indexes import Listing, member_of
from ...tables.commits import encode
from ...tables.table import Status
from ...tournaments.events import TOURNAMENT_EVENTS, Format
from ...tournaments.tournament import Tournament
from ..event_logs import EventKind, Timed
from ..kinds import Outline

TOURNAMENT = "tournament"
TABLES_WANTED = "tables-wanted"
"""Games have been paired, or a player's games are to be given up."""
EVERY = "tournaments"
PUBLIC = "tournaments:public"


def entrant_index(person: str) -> str:
    return f"tournaments:of:{person}"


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

    def after(self, id: str, before: Tournament | None, events: Iterable[Timed]) -> Tournament:
        log = before
        for event, time in events:
            log = log.after(event) if log else Tournament(id, event, time)
        assert log, "a log starts by founding its tournament"
        return log

    def listing(self, id: str, log: Tournament) -> Listing:
        founded, tables = log.founded, log.founded.tables
        people = {founded.organiser, *(player for player in log.players if ":" not in player)}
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
        return Outline(self.listing(id, log), (TABLES_WANTED,) if lacks_tables else ())
