"""The loser of each tie is out. The first seeds have any byes."""

from typing import NamedTuple

from .formats import Format
from .standings import Pairing, Standings

GAMES_A_TIE = 3
"""A drawn game is played again with the seats swapped. After so many, the first seed goes on."""
_BYE = ""


class _Bracket(NamedTuple):
    due: list[Pairing]
    reached: dict[str, int]
    """The round that each player has come to. The winner's is the one after the final."""
    winner: str | None


class Knockout(Format):
    id, name = "knockout", "Knockout"

    def next_games(self, standings: Standings) -> list[Pairing]:
        return _bracket(standings).due

    def merits(self, standings: Standings) -> dict[str, tuple[int, float]]:
        reached, points = _bracket(standings).reached, standings.points()
        return {player: (reached[player], points[player]) for player in points}

    def can_win(self, standings: Standings, player: str) -> bool:
        return _bracket(standings).winner == player


def _bracket(standings: Standings) -> _Bracket:
    """A tie starts as soon as both of its players are known."""
    players, due = standings.players, list[Pairing]()
    reached = dict.fromkeys(players, 1)
    seeds = [0]
    while len(seeds) < len(players):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    places: list[str | None] = [players[seed] if seed < len(players) else _BYE for seed in seeds]
    for round in range(1, len(seeds).bit_length()):
        ties = zip(places[::2], places[1::2], strict=True)
        places = [_play_tie(standings, round, tie, due) for tie in ties]
        reached |= {player: round + 1 for player in places if player}
    return _Bracket(due, reached, places[0])


def _play_tie(
    standings: Standings, round: int, tie: tuple[str | None, str | None], due: list[Pairing]
) -> str | None:
    """Who goes on from the tie, or None while it is not decided."""

    def goes_on(*claimants: str) -> str:
        """Whoever has withdrawn gets no further than the games that they were given."""
        later = {p for game in standings.games if game.round > round for p in game.players}
        return next((p for p in claimants if p in later or standings.is_playing(p)), _BYE)

    one, other = tie
    if one is None or other is None:
        return None
    if _BYE in tie:
        return goes_on(one, other)
    first, second = sorted((one, other), key=standings.players.index)
    games = [g for g in standings.games if g.round == round and first in g.players]
    points = games[-1].points if games else None
    if not games:
        had = standings.first_seats()
        due.append(Pairing(round, (second, first) if had[first] > had[second] else (first, second)))
    elif points and points[0] != points[1]:
        return goes_on(games[-1].players[points[1] > points[0]])
    elif points and (len(games) == GAMES_A_TIE or not any(points)):
        return goes_on(first, second)
    elif points:
        due.append(Pairing(round, games[-1].players[::-1]))
    return None
