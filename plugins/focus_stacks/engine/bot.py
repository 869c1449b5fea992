"""The engine as the server sees it."""

from math import inf
from time import perf_counter

from attrs import frozen

from tabletop import Bot, Game, Plan, Rng, Sight


@frozen
class Level:
    """How well to play."""

    depth: float = inf
    """How many turns to look ahead."""
    work: float = inf
    """How many turns to list or judge, in all."""
    steps: int = 8
    """The longest combination that it thinks of."""
    sees_danger: bool = True
    """Whether it notices what the reply could take."""
    zeal: float = 0.0
    """In `focus-stacks`, the worth of bringing a checker one square nearer the other side."""
    whim: float = 0.0
    """The most that chance adds to the score of each choice, in log-odds of winning."""


LEVELS = {
    "easy": Level(depth=1, steps=2, sees_danger=False, zeal=0.3, whim=7.0),
    "medium": Level(depth=2, work=500_000, whim=1.0),
    "strong": Level(whim=0.04),
}
SEARCH_SHARE = 0.95
"""The rest of the time is kept for stopping and answering."""


class CheckerboardEngine(Bot):
    """Looks several whole turns ahead in the two-player checkerboard games."""

    name = "checkerboard engine"
    levels = tuple(LEVELS)
    rulesets = ("focus-stacks", "focus-classic")
    house_rules = ("no-diagonals", "no-backtracking")

    @classmethod
    def plays(cls, game: Game) -> bool:
        return game.seats == 2 and super().plays(game)

    @classmethod
    def warm_up(cls) -> None:
        from .analysis import warm_up

        warm_up()

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        self.warm_up()
        deadline = perf_counter() + seconds * SEARCH_SHARE
        from .analysis import actions_of, analyse, chances_of
        from .loading import Variant, load

        memory = load(Variant.of(sight.game), sight.view)
        analyse(memory, LEVELS[self.level], rng, deadline)
        return Plan(actions_of(memory), chances_of(memory, sight.game.ruleset.id))
