"""A Swiss tournament: in each round, players with like scores meet, and nobody meets twice."""

from collections.abc import Iterator, Sequence
from math import ceil, log2

from tabletop import hookimpl
from tabletop_tournaments import Format, Pairing, Standings


class Swiss(Format):
    id, name = "swiss", "Swiss"

    def next_games(self, standings: Standings) -> list[Pairing]:
        if standings.open_games or standings.round >= ceil(log2(len(standings.players))):
            return []
        points, had_first = self.points(standings), standings.first_seats()
        playing = filter(standings.is_playing, standings.players)
        ranked = sorted(playing, key=lambda player: -points[player])
        met = {frozenset(game.players) for game in standings.games}
        fields = [ranked]
        if len(ranked) % 2:
            # The bye goes to the lowest player of those who have had the fewest.
            resting = sorted(ranked, key=lambda p: (byes(standings, p), -ranked.index(p)))
            fields = [[player for player in ranked if player != bye] for bye in resting]
        pairs = next((found for field in fields for found in matchings(field, met)), [])
        return [
            Pairing(standings.round + 1, (b, a) if had_first[a] > had_first[b] else (a, b))
            for a, b in pairs
        ]

    def points(self, standings: Standings) -> dict[str, float]:
        """A bye is worth a win."""
        return {p: won + byes(standings, p) for p, won in standings.points().items()}

    def merits(self, standings: Standings) -> dict[str, tuple[float, float]]:
        """Points, and then Buchholz: the sum of the opponents' points."""
        points, buchholz = self.points(standings), dict.fromkeys(standings.players, 0.0)
        for one, other in (game.players for game in standings.games):
            buchholz[one] += points[other]
            buchholz[other] += points[one]
        return {player: (points[player], buchholz[player]) for player in points}


def byes(standings: Standings, player: str) -> int:
    rounds = [game.round for game in standings.games if player in game.players]
    last = standings.round if standings.is_playing(player) else max(rounds, default=0)
    return last - len(rounds)


def matchings(players: Sequence[str], met: set[frozenset[str]]) -> Iterator[list[tuple[str, str]]]:
    """Every way to pair them without a rematch, the closest in rank first."""
    if not players:
        yield []
    for other in players[1:]:
        if frozenset((players[0], other)) not in met:
            for rest in matchings([each for each in players[1:] if each != other], met):
                yield [(players[0], other), *rest]


@hookimpl
def tabletop_tournament_formats() -> list[Format]:
    return [Swiss()]
