"""The reactions between a tournament and its tables."""

from functools import partial

from ...people.person import Person
from ...storage import keys
from ...tables import seating
from ...tables.commits import Change
from ...tables.events import Billed
from ...tables.log import Log
from ...tournaments import commands
from ...tournaments.tournament import Tournament
from ..core import Service
from ..people.callers import Caller, new_seed
from ..reactions import Progress, Reaction
from ..tables.commands import execute
from ..tables.drafts import Draft
from ..tables.kind import TOURNAMENT_GAME_ENDED
from ..tables.sitting import seat_person
from .kind import TABLES_WANTED, TOURNAMENT, stray_tables, table_id

_TABLES_AT_A_TIME = 32
"""A long round robin must hold up neither a request nor the clocks."""


def see_to_tables(service: Service, id: str) -> Progress:
    """It goes by the tables that there are: a backup may have caught one side of a step."""
    tournament, made = service.tournaments.load(id), 0
    for table in stray_tables(service.store, tournament):
        execute(service, table, _call_off)
    for number, game in tournament.open_games.items():
        table = table_id(id, number)
        exists = service.tables.exists(table)
        if not (exists and game.table):
            if made == _TABLES_AT_A_TIME:
                return "waiting"
            # This also finds a game whose table an admin has just deleted, which scores it first.
            opening = partial(commands.open_game, number=number, table=table, exists=exists)
            tournament = service.tournaments.do(id, opening)
            if number not in tournament.open_games:
                continue
            if not exists:
                _make_table(service, tournament, number)
                made += 1
            report_result(service, table)
        for seat, player in enumerate(tournament.games[number].players):
            if player in tournament.withdrawn:
                execute(service, table, partial(_give_up, seat, player in tournament.removed))
    return "done"


def report_result(service: Service, id: str) -> None:
    table = service.tables.load(id).table
    if table.status != "finished" or not (name := table.bill.tournament):
        return
    tournament = service.tournaments.find(name)
    for number in tournament.open_games if tournament else ():
        if table_id(name, number) == id:
            opening = partial(commands.open_game, number=number, table=id, exists=True)
            service.tournaments.do(name, opening)
            service.tournaments.do(name, partial(commands.score, number=number, table=table))


def _make_table(service: Service, tournament: Tournament, number: int) -> None:
    founded, game, id = (
        tournament.founded,
        tournament.games[number],
        table_id(tournament.id, number),
    )
    created = founded.tables
    draft = Draft.begin(id, created, service.registry.game(created.setup), service.store.now())
    bill = Billed(f"{founded.name}, round {game.round}", founded.rated, tournament.id)
    draft.add(Change((created, bill)))
    for seat, player in enumerate(game.players):
        if level := player.partition(":")[2]:
            draft.add(seating.seat_bot(draft.log.table, seat, level, new_seed()))
        else:
            person = service.people.find(player) or Person(player)
            draft.add(seat_person(draft.log.table, seat, person))
    draft.store(service, Caller())


def _give_up(seat: int, was_removed: bool, log: Log, now: int) -> Change | None:
    """An organiser can take away somebody's games, but must not be able to take their rating."""
    if log.table.status != "playing":
        return None
    if was_removed:
        return seating.abandon(f"{log.game.seat_name(seat)} was taken out of the tournament", seat)
    return seating.leave(log.table, seat, "resigned")


def _call_off(log: Log, now: int) -> Change | None:
    is_on = log.table.status == "playing"
    return seating.abandon("The game was forfeited before it began") if is_on else None


def _see_to_tables(service: Service, id: str, version: int) -> Progress:
    return see_to_tables(service, id)


def _see_to_result(service: Service, id: str, version: int) -> Progress:
    report_result(service, id)
    return "done"


TOURNAMENT_TABLES = Reaction("tournament-tables", TOURNAMENT, TABLES_WANTED, _see_to_tables)
TOURNAMENT_RESULTS = Reaction(
    "tournament-results", keys.TABLE, TOURNAMENT_GAME_ENDED, _see_to_result
)
