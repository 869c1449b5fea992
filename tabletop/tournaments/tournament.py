"""A tournament, as its log tells of it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import evolve, frozen

from ..rules.values import Event
from ..tables.table import Status
from . import events as e


@frozen
class Pairing:
    round: int
    players: tuple[str, str]
    table: str | None = None
    """None until it is made, and for a game that was forfeited before that."""
    points: tuple[float, float] | None = None


@frozen
class Tournament:
    id: str
    founded: e.Founded
    since: int
    organiser: str
    version: int = 0
    """How many events it has had."""
    status: Status = "waiting"
    players: tuple[str, ...] = ()
    """In the order in which they joined, which is their seeding."""
    withdrawn: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()
    """Those of them whom the organiser took out."""
    games: tuple[Pairing, ...] = ()
    winners: tuple[str, ...] = ()

    @property
    def open_games(self) -> dict[int, Pairing]:
        return {number: game for number, game in enumerate(self.games) if game.points is None}

    @property
    def round(self) -> int:
        return self.games[-1].round if self.games else 0

    def is_playing(self, player: str) -> bool:
        return player in self.players and player not in self.withdrawn

    def points(self) -> dict[str, float]:
        totals = dict.fromkeys(self.players, 0.0)
        for game in self.games:
            for player, points in zip(game.players, game.points or (0, 0), strict=True):
                totals[player] += points
        return totals

    def first_seats(self) -> Counter[str]:
        return Counter(game.players[0] for game in self.games)

    def after(self, event: Event) -> "Tournament":
        return evolve(self, version=self.version + 1, **self._effect(event))

    def _effect(self, event: Event) -> dict[str, Any]:
        match event:
            case e.Joined(player):
                return {"players": (*self.players, player)}
            case e.Withdrew(player) if self.status == "waiting":
                return {"players": tuple(each for each in self.players if each != player)}
            case e.Withdrew(player, is_removed):
                removed = self.removed | {player} if is_removed else self.removed
                return {"withdrawn": self.withdrawn | {player}, "removed": removed}
            case e.Replaced(old, new):
                return self._replaced(old, new)
            case e.Started():
                return {"status": "playing"}
            case e.Paired(round, players):
                return {"games": (*self.games, Pairing(round, players))}
            case e.Opened(number, table):
                return self._game(number, table=table)
            case e.Scored(number, points):
                return self._game(number, points=points)
            case e.Finished(winners):
                return {"status": "finished", "winners": winners}
        raise ValueError(f"{type(event).__name__} cannot happen in this tournament")

    def _replaced(self, old: str, new: str) -> dict[str, Any]:
        """Somebody who has entered twice keeps both entries, since each has its own results."""
        organiser = {"organiser": new} if self.organiser == old else {}
        if new in self.players:
            return organiser

        def swapped(players: Iterable[str]) -> Any:
            return tuple(new if player == old else player for player in players)

        return organiser | {
            "players": swapped(self.players),
            "withdrawn": frozenset(swapped(self.withdrawn)),
            "removed": frozenset(swapped(self.removed)),
            "games": tuple(evolve(game, players=swapped(game.players)) for game in self.games),
        }

    def _game(self, number: int, **changes: Any) -> dict[str, Any]:
        changed = evolve(self.games[number], **changes)
        return {"games": (*self.games[:number], changed, *self.games[number + 1 :])}
