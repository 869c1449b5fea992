"""A tournament, as its log tells of it."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from attrs import evolve, frozen

from tabletop import Event

from . import events as e
from .standings import Pairing, Standings

Status: TypeAlias = Literal["waiting", "playing", "finished"]


@frozen
class Tournament(Standings):
    id: str
    founded: e.Founded
    since: int
    organiser: str
    version: int = 0
    """How many events it has had."""
    status: Status = "waiting"
    removed: frozenset[str] = frozenset()
    """Those who have withdrawn because the organiser took them out."""
    winners: tuple[str, ...] = ()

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
            case e.Scored(number, points, is_forfeit):
                is_forfeit |= self.games[number].table is None
                return self._game(number, points=points, is_forfeit=is_forfeit)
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
