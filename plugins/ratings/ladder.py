"""One ruleset's ratings. Each result holds the skills that it led to, so a fold computes none."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from attrs import field, frozen

from tabletop import event
from tabletop.extend import LogKind

GRAPH_POINTS = 200
PROVISIONAL_GAMES = 10
_START, _POINTS_A_MU = 1500, 40
_BYTES_A_PLAYER, _BYTES_A_GAME = 2000, 25
_LONGEST_LINE = 500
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

    skills: dict[str, Skill] = field(factory=dict)
    results: str = ""
    """A line for each game: its table, and each player's change of rating. One text, since an
    object for each game would take ten times the memory."""

    @cached_property
    def ranking(self) -> list[str]:
        """One upset moves a newcomer a long way, so those with few games come after the rest."""
        skills = self.skills
        return sorted(skills, key=lambda p: (skills[p].games < PROVISIONAL_GAMES, -skills[p].mu))

    def skill_of(self, player: str) -> Skill:
        return self.skills.get(player) or Skill()

    def changes_at(self, table: str) -> list[int] | None:
        """In the order of `players_at`, or None if the game has not been counted."""
        if (start := self.results.rfind(f"\n{table} ")) < 0:
            return None
        line = self.results[start + 1 : start + _LONGEST_LINE].partition("\n")[0]
        return [int(change) for change in line.split()[1:]]

    def after(self, results: Iterable[Rated]) -> "Ladder":
        skills, lines = dict(self.skills), [self.results]
        for result in results:
            lines.append(f"\n{result.table}")
            for player, mu, sigma in result.skills:
                old = skills.get(player) or Skill()
                graph = (*old.graph[1 - GRAPH_POINTS :], _rating(mu))
                skills[player] = Skill(mu, sigma, old.games + 1, graph)
                lines.append(f" {graph[-1] - graph[-2]}")
        return Ladder(skills, "".join(lines))


class Ladders(LogKind[Ladder]):
    name = "ratings"
    events = (Rated,)
    snapshot = Ladder

    def after(self, id: str, before: Ladder | None, events: Iterable[Any]) -> Ladder:
        return (before or Ladder()).after(event for event, _ in events)

    def weigh(self, log: Ladder) -> tuple[int, int]:
        """Counting every object would take longer than the fold."""
        return len(log.skills) * _BYTES_A_PLAYER + len(log.results), _BYTES_A_GAME


def _rating(mu: float) -> int:
    return round(_START + (mu - MU) * _POINTS_A_MU)
