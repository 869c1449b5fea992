"""The player of any ruleset under any house rules."""

from math import inf
from time import perf_counter

from ..rules.bot import LEVELS, Bot, Plan, Sight
from ..rules.rng import Rng
from .search import Search

VISITS_PER_ACTION = {"easy": 2, "casual": 5, "medium": 15, "strong": inf}
"""How much a level searches, for each action that it has to choose from."""

SHARES_OF_TIME = (0.5, 0.75, 0.9)
"""When the search stops to see whether time must be kept for the rest of the turn."""


class GeneralPlayer(Bot):
    """Searches a tree of actions, knowing only what the rules contract tells it."""

    name = "general player"
    levels = LEVELS

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        started = perf_counter()
        if self.level == "random" or (position := sight.sample(rng)) is None:
            return Plan((rng.choice(sight.legal).text,))
        search = Search(sight, position, rng)
        visits = VISITS_PER_ACTION[self.level] * len(sight.legal)
        for share in SHARES_OF_TIME:
            search.run(visits, started + seconds * share)
            plan, ends_turn = search.best_plan()
            if not ends_turn:
                break
        return plan
