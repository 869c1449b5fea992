"""The API's routes for tournaments."""

from attrs import evolve, frozen

from tabletop.extend import MAX_SETTINGS_BODY, Api, Caller, TableSettings, service

from . import running
from .log import Tournaments
from .tournament import Tournament
from .watching import SeenTournament, show

api = Api("tournaments-api", __name__)

TOURNAMENT = "/api/tournaments/<id>"


@frozen
class NewTournament:
    name: str
    format: str
    """`round-robin`, `knockout`, or one that a plugin adds."""
    settings: TableSettings


@frozen
class Entrant:
    bot: str | None = None


@frozen
class Leaver:
    person: str | None = None


@frozen
class Start:
    pass


@api.operation("POST /api/tournaments", NewTournament, "Tournament", 201, MAX_SETTINGS_BODY)
def found_tournament(caller: Caller, body: NewTournament) -> SeenTournament:
    """Make a tournament, which you then run."""
    return _shown(running.found(service(), caller, body.name, body.format, body.settings))


@api.operation(f"GET {TOURNAMENT}", None, "Tournament")
def tournament(caller: Caller, id: str) -> SeenTournament:
    """A tournament, its tables and its standings."""
    return _shown(service().logs(Tournaments).load(id))


@api.operation(f"POST {TOURNAMENT}/join", Entrant, "Tournament")
def join_tournament(caller: Caller, body: Entrant, id: str) -> SeenTournament:
    """Join or, as its organiser, enter a bot."""
    return _shown(running.join(service(), caller, id, body.bot))


@api.operation(f"POST {TOURNAMENT}/withdraw", Leaver, "Tournament")
def leave_tournament(caller: Caller, body: Leaver, id: str) -> SeenTournament:
    """Withdraw or, as its organiser, take somebody out."""
    return _shown(running.withdraw(service(), caller, id, body.person))


@api.operation(f"POST {TOURNAMENT}/start", Start, "Tournament")
def start_tournament(caller: Caller, body: Start, id: str) -> SeenTournament:
    """As its organiser, start it."""
    return _shown(running.start(service(), caller, id))


def _shown(tournament: Tournament) -> SeenTournament:
    """A table is named a moment before it is made, and a program must not be sent there early.

    They are made in order, so only the last can be missing.
    """
    named = [(n, game) for n, game in tournament.open_games.items() if game.table]
    for number, game in named[-1:]:
        if not service().tables.exists(str(game.table)):
            games = list(tournament.games)
            games[number] = evolve(game, table=None)
            tournament = evolve(tournament, games=tuple(games))
    return show(service(), tournament)
