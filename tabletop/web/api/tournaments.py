"""The API's routes for tournaments."""

from ...service.people.callers import Caller
from ...service.tournaments import running
from ...service.tournaments.watching import SeenTournament, show
from ..context import service
from ..guards import MAX_SETTINGS_BODY
from . import bodies
from .operations import operation

TOURNAMENT = "/api/tournaments/<id>"


@operation("POST /api/tournaments", bodies.NewTournament, "Tournament", 201, MAX_SETTINGS_BODY)
def found_tournament(caller: Caller, body: bodies.NewTournament) -> SeenTournament:
    """Make a tournament, which you then run."""
    return show(service(), running.found(service(), caller, body.name, body.format, body.settings))


@operation(f"GET {TOURNAMENT}", None, "Tournament")
def tournament(caller: Caller, id: str) -> SeenTournament:
    """A tournament, its tables and its standings."""
    return show(service(), service().tournaments.load(id))


@operation(f"POST {TOURNAMENT}/join", bodies.Entrant, "Tournament")
def join_tournament(caller: Caller, body: bodies.Entrant, id: str) -> SeenTournament:
    """Join or, as its organiser, enter a bot."""
    return show(service(), running.join(service(), caller, id, body.bot))


@operation(f"POST {TOURNAMENT}/withdraw", bodies.Leaver, "Tournament")
def leave_tournament(caller: Caller, body: bodies.Leaver, id: str) -> SeenTournament:
    """Withdraw or, as its organiser, take somebody out."""
    return show(service(), running.withdraw(service(), caller, id, body.person))


@operation(f"POST {TOURNAMENT}/start", bodies.Nothing, "Tournament")
def start_tournament(caller: Caller, body: bodies.Nothing, id: str) -> SeenTournament:
    """As its organiser, start it."""
    return show(service(), running.start(service(), caller, id))
