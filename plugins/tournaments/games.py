"""The reactions between a tournament and its tables."""

from functools import partial

from tabletop.extend import LogReaction, Progress, Service, Tag, call_off, open_match, resign_seat

from . import commands
from .log import TABLES_WANTED, Tournaments, change, stray_tables, table_id
from .tournament import Tournament

_TABLES_AT_A_TIME = 32
"""A long round robin must hold up neither a request nor the clocks."""


def update_tables(service: Service, id: str, version: int) -> Progress:
    """It goes by the tables that there are: a backup may have caught one side of a step."""
    tournament, made = service.logs(Tournaments).load(id), 0
    for table in stray_tables(service, tournament):
        call_off(service, table, "The game was forfeited before it began")
    for number, game in tournament.open_games.items():
        table = table_id(id, number)
        exists = service.tables.exists(table)
        if not (exists and game.table):
            if made == _TABLES_AT_A_TIME:
                return "more"
            # This also finds a game whose table an admin has just deleted, which scores it first.
            opening = partial(commands.open_game, number=number, table=table, exists=exists)
            tournament = change(service, id, opening)
            if number not in tournament.open_games:
                continue
            if not exists:
                _make_table(service, tournament, number)
                made += 1
            report_result(service, table)
        for seat, player in enumerate(tournament.games[number].players):
            # An organiser can take away somebody's games, but not give them a loss that is rated.
            if player in tournament.removed:
                call_off(service, table, "A player was taken out of the tournament", seat)
            elif player in tournament.withdrawn:
                resign_seat(service, table, seat)
    return "done"


def report_result(service: Service, id: str, version: int = 0) -> None:
    table = service.tables.load(id).table
    if table.status != "finished":
        return
    tournament = service.logs(Tournaments).find(name := str(table.metadata.tags[TAG.name]))
    for number in tournament.open_games if tournament else ():
        if table_id(name, number) == id:
            change(service, name, partial(commands.open_game, number=number, table=id, exists=True))
            change(service, name, partial(commands.score, number=number, table=table))


def _make_table(service: Service, tournament: Tournament, number: int) -> None:
    founded, game = tournament.founded, tournament.games[number]
    title = f"{founded.name}, round {game.round}"
    tags: dict[str, bool | str] = {**founded.flags, TAG.name: tournament.id}
    open_match(service, table_id(tournament.id, number), founded.tables, game.players, title, tags)


TAG = Tag("tournament", ("no-copies", "no-hints", "no-takebacks", "no-bot-draws", "no-cancel"))
TABLES = LogReaction(
    "tournament-tables", TABLES_WANTED, update_tables, Tournaments.name, eager=True
)
RESULTS = LogReaction(
    "tournament-results",
    "ended",
    report_result,
    tag=TAG.name,
    before_delete=True,
    stored_as="tournament-game-ended",
)
