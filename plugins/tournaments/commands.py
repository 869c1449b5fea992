"""What can be done in a tournament. Each command gives its events."""

from collections.abc import Sequence

from tabletop import Event
from tabletop.extend import Refused, Table

from . import events as e
from .formats import Format
from .tournament import Tournament

MAX_PLAYERS = 32
_MAX_COMINGS_AND_GOINGS = 1_000
_MAX_GAMES = 2_000


def join(tournament: Tournament, player: str) -> list[Event]:
    if tournament.is_playing(player):
        return []
    _require_waiting(tournament)
    if len(tournament.players) >= MAX_PLAYERS:
        raise Refused("not-now", f"A tournament has at most {MAX_PLAYERS} players.")
    if tournament.version >= _MAX_COMINGS_AND_GOINGS:
        raise Refused("not-now", "Too many have joined and left this tournament.")
    return [e.Joined(player)]


def withdraw(tournament: Tournament, player: str, by: str | None = None) -> list[Event]:
    """`by` is whoever takes the player out, if it is not their own wish."""
    if not tournament.is_playing(player) or tournament.status == "finished":
        return []
    if by and tournament.status == "playing" and tournament.is_playing(by):
        raise Refused("not-yours", "You play in this tournament, so you cannot take a rival out.")
    return [e.Withdrew(player, is_removed=by is not None)]


def replace(tournament: Tournament, old: str, new: str) -> list[Event]:
    """If both have entered, the old entry is withdrawn."""
    has_both = new in tournament.players
    is_needed = tournament.organiser == old or (old in tournament.players and not has_both)
    replaced = [e.Replaced(old, new)] if is_needed and tournament.status != "finished" else []
    return [*replaced, *(withdraw(tournament, old) if has_both else ())]


def start(tournament: Tournament) -> list[Event]:
    _require_waiting(tournament)
    if len(tournament.players) < 2:
        raise Refused("not-now", "A tournament needs two players.")
    return [e.Started()]


def cancel(tournament: Tournament) -> list[Event]:
    _require_waiting(tournament)
    return [e.Finished(())]


def open_game(tournament: Tournament, number: int, table: str, exists: bool) -> list[Event]:
    """A game gets its table or is forfeited, and this one decision comes before either."""
    game = tournament.games[number]
    if game.table or game.points:
        return []
    if tournament.withdrawn.intersection(game.players) and not exists:
        return [_forfeited(tournament, number)]
    return [e.Opened(number, table)]


def score(tournament: Tournament, number: int, table: Table) -> list[Event]:
    if number not in tournament.open_games:
        return []
    has_withdrawn = not tournament.withdrawn.isdisjoint(tournament.games[number].players)
    is_forfeit = table.abandoned is not None and table.abandoned.absent is not None
    is_forfeit |= has_withdrawn and any(player and player.left for player in table.players)
    return [e.Scored(number, _points(table), is_forfeit)]


def places(tournament: Tournament, format: Format) -> dict[str, int]:
    """Each player's, in that order. Those who have withdrawn come last."""
    if not tournament.games:
        return dict.fromkeys(tournament.players, 1)
    merits = format.merits(tournament)
    keys = {
        player: (tournament.is_playing(player), merits[player]) for player in tournament.players
    }
    ranked = sorted(keys, key=keys.__getitem__, reverse=True)
    return {player: 1 + sum(other > keys[player] for other in keys.values()) for player in ranked}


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


def with_sequel(tournament: Tournament, format: Format, events: Sequence[Event]) -> list[Event]:
    """The events, then the games that they let begin, any forfeits, and perhaps the end."""
    all_events: list[Event] = []

    def add(event: Event) -> None:
        nonlocal tournament
        all_events.append(event)
        tournament = tournament.after(event)

    for event in events:
        add(event)
    if not any(isinstance(event, e.Started | e.Scored | e.Withdrew) for event in events):
        return all_events
    while tournament.status == "playing" and (due := list(format.next_games(tournament))):
        for game in due:
            if len({*game.players} & {*tournament.players}) != 2 or len(all_events) > _MAX_GAMES:
                raise Refused("plugin-failed", f"The format {format.id} made an impossible game.")
            add(e.Paired(game.round, (game.players[0], game.players[1])))
            if tournament.withdrawn.intersection(game.players):
                add(_forfeited(tournament, len(tournament.games) - 1))
    if tournament.status == "playing" and not tournament.open_games:
        first = (player for player, place in places(tournament, format).items() if place == 1)
        able = (p for p in first if tournament.is_playing(p) and format.can_win(tournament, p))
        add(e.Finished(tuple(able)))
    return all_events


def _require_waiting(tournament: Tournament) -> None:
    if tournament.status != "waiting":
        raise Refused("not-now", "This tournament has started already.")
