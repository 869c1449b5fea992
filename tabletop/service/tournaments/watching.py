"""Tournaments as people see them."""

import msgspec
from attrs import frozen

from ...storage.indexes import member_name
from ...tables.picture import ClockSettings
from ...tables.seating import bot_name
from ...tables.summary import clock_settings
from ...tables.table import Status
from ...tournaments.commands import ranking
from ...tournaments.events import Format
from ...tournaments.tournament import Pairing, Tournament
from ..core import Service
from ..people.callers import Caller
from ..people.kind import cards
from .kind import EVERY, PUBLIC, ListedTournament, entrant_index

_GONE = "Somebody who has left"


@frozen
class Standing:
    person: str
    """Or `bot:LEVEL`."""
    name: str
    points: float
    withdrawn: bool
    program: bool


@frozen
class SeenTournament:
    id: str
    name: str
    format: Format
    status: Status
    organiser: str
    ruleset: str
    house_rules: list[str]
    clock: ClockSettings | None
    rated: bool
    tables: list[str]
    games: tuple[Pairing, ...]
    standings: list[Standing]
    winners: tuple[str, ...]


def show(service: Service, tournament: Tournament) -> SeenTournament:
    founded, points, standings = tournament.founded, tournament.points(), []
    found = cards(service.store, [player for player in tournament.players if ":" not in player])
    for player in ranking(tournament):
        card, level = found.get(player), player.partition(":")[2]
        name = card.name if card else bot_name(level) if level else _GONE
        is_out, is_program = player in tournament.withdrawn, bool(card and card.is_program)
        standings.append(Standing(player, name, points[player], is_out, is_program))
    setup, clock = founded.tables.setup, founded.tables.clock
    return SeenTournament(
        tournament.id,
        founded.name,
        founded.format,
        tournament.status,
        tournament.organiser,
        setup.ruleset.id,
        [pin.id for pin in setup.pins[1:]],
        clock_settings(clock) if clock else None,
        founded.rated,
        [game.table for game in tournament.games if game.table],
        tournament.games,
        standings,
        tournament.winners,
    )


def newest(service: Service, caller: Caller, count: int) -> list[ListedTournament]:
    """The caller's own, and those that anybody may join: in a private club, all."""
    indexes = [EVERY if service.private else PUBLIC]
    indexes += [entrant_index(caller.person.id)] if caller.person and caller.person.since else []
    members = {member for index in indexes for member in service.store.page(index, None, count)}
    names = [member_name(member) for member in sorted(members, reverse=True)[:count]]
    found = service.store.summaries(names) if names else []
    return [msgspec.json.decode(stored, type=ListedTournament) for _, stored in found if stored]
