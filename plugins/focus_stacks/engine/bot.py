"""The engine as the server sees it."""

from importlib.util import find_spec
from time import perf_counter

from tabletop import Bot, Game, Plan, Rng, Sight

from .levels import LEVELS

SEARCH_SHARE = 0.95
"""The rest of the time is kept for stopping and answering."""
HAS_NUMBA = find_spec("numba") is not None
"""Some platforms have no build of it. There the general player takes every seat."""


class CheckerboardEngine(Bot):
    """Looks several whole turns ahead in the two-player checkerboard games."""

    name = "checkerboard engine"
    levels = tuple(LEVELS)
    rulesets = ("focus-stacks", "focus-classic")
    house_rules = ("no-diagonals", "no-backtracking")

    @classmethod
    def plays(cls, game: Game) -> bool:
        return HAS_NUMBA and game.seats == 2 and super().plays(game)

    @classmethod
    def warm_up(cls) -> None:
        if HAS_NUMBA:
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
