"""One ruleset's ratings. Each result holds the skills that it led to, so a fold computes none."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

from tabletop import event
from tabletop.extend import LogKind, Timed, Weight

GRAPH_POINTS = 200
PROVISIONAL_GAMES = 10
_START, _POINTS_A_MU = 1500, 40
_BYTES_A_PLAYER, _BYTES_A_GAME = 400, 200
MU, SIGMA = 25.0, 25 / 3


@event("rated")
class Rated:
    table: str
    skills: tuple[tuple[str, float, float], ...]
    """Each player, with their mean and deviation after the game."""


class Skill(NamedTuple):
    mu: float = MU
    sigma: float = SIGMA
    games: int = 0
    graph: tuple[int, ...] = (_START,)
    """The latest ratings, one for each game."""

    @property
    def rating(self) -> int:
        return _rating(self.mu)


@frozen(eq=False)
class Ladder:
    """A player is a person's id, or `bot:LEVEL`."""

    skills: Mapping[str, Skill] = field(factory=dict)
    tables: frozenset[str] = frozenset()

    @cached_property
    def ranking(self) -> list[str]:
        """One upset moves a newcomer a long way, so those with few games come after the rest."""
        skills = self.skills
        return sorted(skills, key=lambda p: (skills[p].games < PROVISIONAL_GAMES, -skills[p].mu))

    def skill_of(self, player: str) -> Skill:
        return self.skills.get(player) or Skill()

    def after(self, results: Iterable[Rated]) -> "Ladder":
        skills, tables = dict(self.skills), []
        for result in results:
            tables.append(result.table)
            for player, mu, sigma in result.skills:
                old = skills.get(player) or Skill()
                graph = (*old.graph[1 - GRAPH_POINTS :], _rating(mu))
                skills[player] = Skill(mu, sigma, old.games + 1, graph)
        return Ladder(skills, self.tables.union(tables))


class Ladders(LogKind[Ladder]):
    name = "ratings"
    events = (Rated,)

    def after(self, id: str, before: Ladder | None, events: Iterable[Timed]) -> Ladder:
        return (before or Ladder()).after(timed.event for timed in events)

    def weigh(self, log: Ladder) -> Weight:
        """Counting every object would take longer than the fold."""
        now = len(log.skills) * _BYTES_A_PLAYER + len(log.tables) * _BYTES_A_GAME
        return Weight(now, _BYTES_A_GAME)


def _rating(mu: float) -> int:
    return round(_START + (mu - MU) * _POINTS_A_MU)
