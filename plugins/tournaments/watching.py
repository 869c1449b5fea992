"""Tournaments as people see them."""

from attrs import frozen

from tabletop.extend import BotSeat, Caller, ClockSettings, Service, present_person

from .commands import places
from .log import EVERY, PUBLIC, ListedTournament, Tournaments, entrant_index, format_of
from .standings import Pairing
from .tournament import Status, Tournament


@frozen
class Standing:
    person: str
    """Or `bot:LEVEL`."""
    name: str
    points: float
    withdrawn: bool
    program: bool
    place: int


@frozen
class SeenTournament:
    id: str
    name: str
    format: str
    status: Status
    organiser: str
    ruleset: str
    house_rules: list[str]
    clock: ClockSettings | None
    flags: dict[str, bool]
    tables: list[str]
    games: tuple[Pairing, ...]
    standings: list[Standing]
    winners: tuple[str, ...]


def show(service: Service, tournament: Tournament) -> SeenTournament:
    founded, format, standings = tournament.founded, format_of(service, tournament), []
    points = format.points(tournament)
    for player, place in places(tournament, format).items():
        name, is_program = _name_of(service, player)
        is_out = player in tournament.withdrawn
        standings.append(Standing(player, name, points[player], is_out, is_program, place))
    setup, clock = founded.tables.setup, founded.tables.clock
    return SeenTournament(
        tournament.id,
        founded.name,
        founded.format,
        tournament.status,
        tournament.organiser,
        setup.ruleset.id,
        [pin.id for pin in setup.pins[1:]],
        clock.settings if clock else None,
        founded.flags,
        [game.table for game in tournament.games if game.table],
        tournament.games,
        standings,
        tournament.winners,
    )


def newest(service: Service, caller: Caller, count: int) -> list[ListedTournament]:
    """The caller's own, and those that anybody may join: in a private club, all."""
    indexes = [EVERY if service.private else PUBLIC, entrant_index(caller.require_person().id)]
    return service.logs(Tournaments).page(indexes, ListedTournament, count)[0]


def _name_of(service: Service, player: str) -> tuple[str, bool]:
    """The name, and whether it is a program's."""
    if bot := BotSeat.parse(player):
        return bot.name, False
    if (person := present_person(service, player)) is None:
        return "Somebody who has left", False
    return person.shown_name, person.is_program
