"""The reactions between a tournament and its tables."""

from contextlib import suppress
from functools import partial

from ...people.person import Person
from ...storage import keys
from ...tables import seating
from ...tables.commits import Change
from ...tables.events import Billed
from ...tables.log import Log
from ...tables.refusals import Refused
from ...tournaments import commands
from ...tournaments.tournament import Tournament
from ..core import Service
from ..people.callers import ID_LENGTH, Caller, key_of, new_seed
from ..reactions import Progress, Reaction
from ..tables.commands import execute
from ..tables.drafts import Draft
from ..tables.kind import TOURNAMENT_GAME_ENDED
from ..tables.sitting import seat_person
from .kind import TABLES_WANTED, TOURNAMENT


def table_id(tournament: str, number: int) -> str:
    """It follows from its cause, so a table that is asked for twice is made once."""
    return key_of(f"{tournament} {number}")[:ID_LENGTH]


def see_to_tables(service: Service, id: str) -> Tournament:
    tournament = service.tournaments.load(id)
    for number, game in tournament.open_games.items():
        table, gone = table_id(id, number), tournament.withdrawn.intersection(game.players)
        if game.table is None:
            if gone and not service.store.head(table):
                service.tournaments.do(id, partial(commands.forfeit, number=number))
                continue
            _make_table(service, tournament, number)
            service.tournaments.do(id, partial(commands.note_table, number=number, table=table))
        for player in gone:
            # The game may be over already, with its result on the way.
            with suppress(Refused):
                execute(service, table, partial(_give_up, game.players.index(player)))
    return service.tournaments.load(id)


def report_result(service: Service, id: str) -> None:
    table = service.tables.load(id).table
    if table.status == "finished" and (tournament := table.bill.tournament):
        games = range(len(service.tournaments.load(tournament).games))
        number = next(each for each in games if table_id(tournament, each) == id)
        service.tournaments.do(tournament, partial(commands.note_table, number=number, table=id))
        service.tournaments.do(tournament, partial(commands.score, number=number, table=table))


def _make_table(service: Service, tournament: Tournament, number: int) -> None:
    founded, game, id = (
        tournament.founded,
        tournament.games[number],
        table_id(tournament.id, number),
    )
    if service.store.head(id):
        return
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


def _give_up(seat: int, log: Log, now: int) -> Change | None:
    return seating.leave(log.table, seat, "resigned") if log.table.status == "playing" else None


def _see_to_tables(service: Service, id: str, version: int) -> Progress:
    see_to_tables(service, id)
    return "done"


def _see_to_result(service: Service, id: str, version: int) -> Progress:
    report_result(service, id)
    return "done"


TOURNAMENT_TABLES = Reaction("tournament-tables", TOURNAMENT, TABLES_WANTED, _see_to_tables)
TOURNAMENT_RESULTS = Reaction(
    "tournament-results", keys.TABLE, TOURNAMENT_GAME_ENDED, _see_to_result
)
