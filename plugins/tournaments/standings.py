"""What a format is told of a tournament."""

from collections import Counter

from attrs import frozen


@frozen
class Pairing:
    """One game of a `round`."""

    round: int
    players: tuple[str, str]
    """By seat. Each is a person's id, or `bot:LEVEL`."""
    table: str | None = None
    """None until it is made, and for a game that was forfeited before that."""
    points: tuple[float, float] | None = None
    """None until it is over."""
    is_forfeit: bool = False
    """Whether it was lost by not coming or by withdrawing."""


@frozen(kw_only=True)
class Standings:
    """What a format is told: the `games` so far, the latest `round`, and who has `withdrawn`."""

    players: tuple[str, ...] = ()
    """In the order in which they joined, which is their seeding."""
    withdrawn: frozenset[str] = frozenset()
    games: tuple[Pairing, ...] = ()
    is_live: bool = False
    """Whether its games have a clock for the whole game, so that nobody can play two at once."""

    @property
    def open_games(self) -> dict[int, Pairing]:
        """The games that are not over, by their number in `games`."""
        return {number: game for number, game in enumerate(self.games) if game.points is None}

    @property
    def round(self) -> int:
        return self.games[-1].round if self.games else 0

    def is_playing(self, player: str) -> bool:
        return player in self.players and player not in self.withdrawn

    def points(self) -> dict[str, float]:
        """Each player's points so far."""
        totals = dict.fromkeys(self.players, 0.0)
        for game in self.games:
            for player, points in zip(game.players, game.points or (0, 0), strict=True):
                totals[player] += points
        return totals

    def first_seats(self) -> Counter[str]:
        """How often each player has had the first seat."""
        return Counter(game.players[0] for game in self.games)
