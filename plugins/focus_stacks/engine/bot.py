"""The engine as the server sees it."""

from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from threading import Thread

from tabletop import Bot, Game, Plan, Position, Rng, Sight

from .cache import compiler
from .levels import KNOWN_RULES, LEVELS

SEARCH_SHARE = 0.95
"""The rest of the time is kept for stopping and answering."""
HAS_NUMBA = find_spec("numba") is not None
"""Some platforms have no build of it. There the general player takes every seat."""


class CheckerboardEngine(Bot):
    """Looks several whole turns ahead in the checkerboard games."""

    name = "checkerboard engine"
    levels = tuple(LEVELS)
    rulesets = ("focus-stacks", "focus-classic")
    house_rules = KNOWN_RULES
    advises = True

    def __init__(self, level: str) -> None:
        super().__init__(level)
        # Seating a bot is not timed. On a busy machine, loading can outlast a turn's limit.
        from . import analysis, many_seats  # noqa: F401

        compiler.load()

    @classmethod
    def plays(cls, game: Game) -> bool:
        return HAS_NUMBA and super().plays(game)

    @classmethod
    def warm_up(cls) -> None:
        if HAS_NUMBA:
            compiler.finish()

    @classmethod
    def begin_warm_up(cls) -> Thread | None:
        return compiler.start() if HAS_NUMBA else None

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        return next(self.propose(sight, rng, seconds, to_lose=False, learnt=None))

    def propose(
        self,
        sight: Sight,
        rng: Rng,
        seconds: float,
        to_lose: bool,
        learnt: Callable[[Position], Sequence[float]] | None,
    ) -> Iterator[Plan]:
        from . import analysis, many_seats

        if sight.view["to_move"] != sight.seat:
            return iter(())
        settings, seconds = LEVELS[self.level], seconds * SEARCH_SHARE
        if sight.game.seats > 2:
            return many_seats.plans(sight, settings, rng, seconds, to_lose)
        return analysis.plans(
            sight, settings, rng, seconds, to_lose, learnt, self.findings, self.eagerness
        )

    def study(self, ending: Position) -> str | None:
        from .objectives import study

        return study(ending, self.findings) if ending.game.seats == 2 else None

    def judge(self, sight: Sight) -> tuple[float, ...]:
        from . import analysis, many_seats

        engine = analysis if sight.game.seats == 2 else many_seats
        chances: tuple[float, ...] = engine.static_chances(sight.game, sight.view)
        return chances
