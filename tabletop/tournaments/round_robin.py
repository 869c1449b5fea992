"""Everyone plays everyone once."""

from collections.abc import Iterator, Sequence

from . import events as e
from .tournament import Tournament


def next_games(tournament: Tournament) -> list[e.Paired]:
    """Slow games are all played at once. With a clock for the game, one round waits for another."""
    later = [game for game in _schedule(tournament.players) if game.round > tournament.round]
    clock = tournament.founded.tables.clock
    if not (clock and clock.seconds):
        return later
    next_round = [game for game in later if game.round == tournament.round + 1]
    return [] if tournament.open_games else next_round


def ranking(tournament: Tournament) -> list[str]:
    points = tournament.points()
    return sorted(tournament.players, key=lambda player: -points[player])


def winners(tournament: Tournament) -> tuple[str, ...]:
    points = {p: n for p, n in tournament.points().items() if p not in tournament.withdrawn}
    return tuple(player for player in points if points[player] == max(points.values()))


def _schedule(players: Sequence[str]) -> Iterator[e.Paired]:
    """Berger's tables, in which seats alternate as nearly as they can."""
    circle = len(players) - 1 if len(players) % 2 == 0 else len(players)
    for round in range(circle):
        if circle < len(players):
            pair = players[round], players[-1]
            yield e.Paired(round + 1, pair[::-1] if round % 2 else pair)
        for step in range(1, circle // 2 + 1):
            pair = players[(round + step) % circle], players[(round - step) % circle]
            yield e.Paired(round + 1, pair if step % 2 else pair[::-1])
