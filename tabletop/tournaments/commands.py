"""What can be done in a tournament. Each command gives its events, with all that follows."""

from ..rules.values import Event
from ..tables.refusals import Refused
from ..tables.table import Table
from . import events as e
from . import knockout, round_robin
from .tournament import Tournament

MAX_PLAYERS = 32
_MAX_COMINGS_AND_GOINGS = 1_000
_FORMATS = {"round-robin": round_robin, "knockout": knockout}


def join(tournament: Tournament, player: str) -> list[Event]:
    if player in tournament.players and player not in tournament.withdrawn:
        return []
    _require_waiting(tournament)
    if len(tournament.players) >= MAX_PLAYERS:
        raise Refused("not-now", f"A tournament has at most {MAX_PLAYERS} players.")
    if tournament.version >= _MAX_COMINGS_AND_GOINGS:
        raise Refused("not-now", "Too many have joined and left this tournament.")
    return [e.Joined(player)]


def withdraw(tournament: Tournament, player: str, is_removed: bool = False) -> list[Event]:
    is_in = player in tournament.players and player not in tournament.withdrawn
    if not is_in or tournament.status == "finished":
        return []
    return with_sequel(tournament, e.Withdrew(player, is_removed))


def start(tournament: Tournament) -> list[Event]:
    _require_waiting(tournament)
    if len(tournament.players) < 2:
        raise Refused("not-now", "A tournament needs two players.")
    return with_sequel(tournament, e.Started())


def cancel(tournament: Tournament) -> list[Event]:
    _require_waiting(tournament)
    return [e.Finished(())]


def note_table(tournament: Tournament, number: int, table: str) -> list[Event]:
    return [] if tournament.games[number].table else [e.Opened(number, table)]


def score(tournament: Tournament, number: int, table: Table) -> list[Event]:
    if number not in tournament.open_games:
        return []
    return with_sequel(tournament, e.Scored(number, _points(table)))


def forfeit(tournament: Tournament, number: int) -> list[Event]:
    """For a game that has no table yet, and a player who has withdrawn."""
    if number not in tournament.open_games:
        return []
    return with_sequel(tournament, _forfeited(tournament, number))


def ranking(tournament: Tournament) -> list[str]:
    ranked: list[str] = _FORMATS[tournament.founded.format].ranking(tournament)
    return ranked if tournament.games else list(tournament.players)


def _points(table: Table) -> tuple[float, float]:
    """Whoever never came, or left their seat, loses. A game that an admin ended is a draw."""
    absent = table.abandoned.absent if table.abandoned else None
    first, second = (seat != absent and not table.player(seat).left for seat in (0, 1))
    if not (first and second):
        return float(first), float(second)
    winners = table.outcome.winners if table.outcome else ()
    return (float(0 in winners), float(1 in winners)) if len(winners) == 1 else (0.5, 0.5)


def _forfeited(tournament: Tournament, number: int) -> e.Scored:
    first, second = (each not in tournament.withdrawn for each in tournament.games[number].players)
    return e.Scored(number, (float(first), float(second)))


def with_sequel(tournament: Tournament, first: Event) -> list[Event]:
    """The event, then the games that it lets begin, their forfeits, and perhaps the end."""
    format, events = _FORMATS[tournament.founded.format], [first]
    tournament = tournament.after(first)
    while tournament.status == "playing" and (due := format.next_games(tournament)):
        for paired in due:
            events.append(paired)
            tournament = tournament.after(paired)
            if tournament.withdrawn.intersection(paired.players):
                events.append(_forfeited(tournament, len(tournament.games) - 1))
                tournament = tournament.after(events[-1])
    if tournament.status == "playing" and not tournament.open_games:
        events.append(e.Finished(format.winners(tournament)))
    return events


def _require_waiting(tournament: Tournament) -> None:
    if tournament.status != "waiting":
        raise Refused("not-now", "This tournament has started already.")
