"""Everyone plays everyone once."""

from collections.abc import Iterator, Sequence

from .formats import Format
from .standings import Pairing, Standings


class RoundRobin(Format):
    id, name = "round-robin", "Round robin"

    def next_games(self, standings: Standings) -> list[Pairing]:
        """Slow games are all played at once. Live ones wait for the round before."""
        later = [game for game in _schedule(standings.players) if game.round > standings.round]
        if not standings.is_live:
            return later
        next_round = [game for game in later if game.round == standings.round + 1]
        return [] if standings.open_games else next_round

    def merits(self, standings: Standings) -> dict[str, tuple[float, float]]:
        """Those with equal points are told apart by their games against each other."""
        points = standings.points()
        among_equals = dict.fromkeys(points, 0.0)
        for game in standings.games:
            if game.points and points[game.players[0]] == points[game.players[1]]:
                for player, scored in zip(game.players, game.points, strict=True):
                    among_equals[player] += scored
        return {player: (points[player], among_equals[player]) for player in points}


def _schedule(players: Sequence[str]) -> Iterator[Pairing]:
    """Berger's tables, in which seats alternate as nearly as they can."""
    circle = len(players) - 1 if len(players) % 2 == 0 else len(players)
    for round in range(circle):
        if circle < len(players):
            pair = players[round], players[-1]
            yield Pairing(round + 1, pair[::-1] if round % 2 else pair)
        for step in range(1, circle // 2 + 1):
            pair = players[(round + step) % circle], players[(round - step) % circle]
            yield Pairing(round + 1, pair if step % 2 else pair[::-1])
