"""The contract for a tournament's format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from tabletop import hookspec

from .standings import Pairing, Standings


class Format(ABC):
    """A tournament's format, with a lasting `id` and a `name`. Its methods are pure functions."""

    id: ClassVar[str]
    name: ClassVar[str]

    @abstractmethod
    def next_games(self, standings: Standings) -> Iterable[Pairing]:
        """The games that can begin now. With none, and none under way, the tournament is over."""

    def points(self, standings: Standings) -> Mapping[str, float]:
        """The points that the standings show. Override it to count byes, for instance."""
        return standings.points()

    def merits(self, standings: Standings) -> Mapping[str, Any]:
        """What players are ranked by, highest first. Those who are equal share a place."""
        return self.points(standings)

    def can_win(self, standings: Standings, player: str) -> bool:
        """Whether a player who ends in first place, perhaps as others have withdrawn, has won."""
        return True


@hookspec
def tabletop_tournament_formats() -> Iterable[Format]:  # type: ignore[empty-body]
    """The formats that the plugin adds."""
