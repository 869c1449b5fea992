"""The API's routes for tournaments."""

from attrs import evolve, frozen

from tabletop.extend import Api, Caller, Service, TableSettings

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


@api.operation("POST /api/tournaments", "Tournament", 201, has_settings=True)
def found_tournament(service: Service, caller: Caller, body: NewTournament) -> SeenTournament:
    """Make a tournament, which you then run."""
    return _shown(service, running.found(service, caller, body.name, body.format, body.settings))


@api.operation(f"GET {TOURNAMENT}", "Tournament")
def tournament(service: Service, caller: Caller, id: str) -> SeenTournament:
    """A tournament, its tables and its standings."""
    return _shown(service, service.logs(Tournaments).load(id))


@api.operation(f"POST {TOURNAMENT}/join", "Tournament")
def join_tournament(
    service: Service, caller: Caller, id: str, bot: str | None = None
) -> SeenTournament:
    """Join or, as its organiser, enter a bot."""
    return _shown(service, running.join(service, caller, id, bot))


@api.operation(f"POST {TOURNAMENT}/withdraw", "Tournament")
def leave_tournament(
    service: Service, caller: Caller, id: str, person: str | None = None
) -> SeenTournament:
    """Withdraw or, as its organiser, take somebody out."""
    return _shown(service, running.withdraw(service, caller, id, person))


@api.operation(f"POST {TOURNAMENT}/start", "Tournament")
def start_tournament(service: Service, caller: Caller, id: str) -> SeenTournament:
    """As its organiser, start it."""
    return _shown(service, running.start(service, caller, id))


def _shown(service: Service, tournament: Tournament) -> SeenTournament:
    """A table is named a moment before it is made, and a program must not be sent there early.

    They are made in order, so only the last can be missing.
    """
    named = [(n, game) for n, game in tournament.open_games.items() if game.table]
    for number, game in named[-1:]:
        if not service.tables.exists(str(game.table)):
            games = list(tournament.games)
            games[number] = evolve(game, table=None)
            tournament = evolve(tournament, games=tuple(games))
    return show(service, tournament)
