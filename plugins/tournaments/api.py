"""The API's routes for tournaments."""

from attrs import frozen

from tabletop.extend import MAX_SETTINGS_BODY, Api, Caller, TableSettings, service

from . import running
from .log import Tournaments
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
    return show(service(), running.found(service(), caller, body.name, body.format, body.settings))


@api.operation(f"GET {TOURNAMENT}", None, "Tournament")
def tournament(caller: Caller, id: str) -> SeenTournament:
    """A tournament, its tables and its standings."""
    return show(service(), service().logs(Tournaments).load(id))


@api.operation(f"POST {TOURNAMENT}/join", Entrant, "Tournament")
def join_tournament(caller: Caller, body: Entrant, id: str) -> SeenTournament:
    """Join or, as its organiser, enter a bot."""
    return show(service(), running.join(service(), caller, id, body.bot))


@api.operation(f"POST {TOURNAMENT}/withdraw", Leaver, "Tournament")
def leave_tournament(caller: Caller, body: Leaver, id: str) -> SeenTournament:
    """Withdraw or, as its organiser, take somebody out."""
    return show(service(), running.withdraw(service(), caller, id, body.person))


@api.operation(f"POST {TOURNAMENT}/start", Start, "Tournament")
def start_tournament(caller: Caller, body: Start, id: str) -> SeenTournament:
    """As its organiser, start it."""
    return show(service(), running.start(service(), caller, id))
