"""The engine as the server sees it."""

from collections.abc import Iterator
from importlib.util import find_spec

from tabletop import Bot, Game, Plan, Rng, Sight

from .levels import LEVELS

SEARCH_SHARE = 0.95
"""The rest of the time is kept for stopping and answering."""
HAS_NUMBA = find_spec("numba") is not None
"""Some platforms have no build of it. There the general player takes every seat."""


class CheckerboardEngine(Bot):
    """Looks several whole turns ahead in the checkerboard games."""

    name = "checkerboard engine"
    levels = tuple(LEVELS)
    rulesets = ("focus-stacks", "focus-classic")
    house_rules = (
        *("no-diagonals", "no-backtracking", "split-stacks", "reserves", "king-of-the-hill"),
        "opening-swap",
    )
    advises = True

    @classmethod
    def plays(cls, game: Game) -> bool:
        return HAS_NUMBA and super().plays(game)

    @classmethod
    def warm_up(cls) -> None:
        if HAS_NUMBA:
            from . import analysis, many_seats

            analysis.warm_up()
            many_seats.warm_up()

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        return next(self.propose(sight, rng, seconds, to_lose=False))

    def propose(self, sight: Sight, rng: Rng, seconds: float, to_lose: bool) -> Iterator[Plan]:
        self.warm_up()
        from . import analysis, many_seats

        if sight.view["to_move"] != sight.seat:
            return iter(())
        plans = analysis.plans if sight.game.seats == 2 else many_seats.plans
        return plans(sight, LEVELS[self.level], rng, seconds * SEARCH_SHARE, to_lose)

    def judge(self, sight: Sight) -> tuple[float, ...]:
        from . import analysis, many_seats

        glance = analysis.glance if sight.game.seats == 2 else many_seats.glance
        return glance(sight.game, sight.view)
