"""The player of any ruleset under any house rules."""

from functools import cache
from math import inf
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, ClassVar

from ..rules.bot import LEVELS, AdviceTaker, Bot, Plan, Sight
from ..rules.game import Position
from ..rules.rng import Rng
from .advised import AdvisedSearch
from .advised_secrets import GuessingSearch
from .adviser import Adviser
from .goal import learns_choices
from .judge import Judge
from .sampling import SampledSearch
from .scoring import has_luck
from .search import Search
from .tactics import Tactics

if TYPE_CHECKING:
    from .learning.network import Network

VISITS_PER_ACTION = {"easy": 2, "casual": 5, "medium": 15, "strong": inf}
"""How much a level searches, for each action that it has to choose from."""
TEMPERATURES = {"easy": 6.0, "casual": 2.5, "medium": 1.2, "strong": 0.5}
"""How loosely a level keeps to the choices that it has learnt."""
CAREFUL_LEVELS = ("medium", "strong")
"""Those that never overlook a win or a loss in one move."""

SHARES_OF_TIME = (0.5, 0.75, 0.97)
"""When the search stops to see whether time must be kept for the rest of the turn."""


class GeneralPlayer(AdviceTaker):
    """Plays through the rules contract, helped by an adviser or a network if it has one."""

    name = "general player"
    levels = LEVELS
    adviser: ClassVar[type[Bot] | None] = None

    def __init__(self, level: str, network: "Network | None" = None) -> None:
        super().__init__(level)
        self.network = network
        self._values = network.scaled if network and not network.findings else None
        self._adviser = self.adviser(level) if self.adviser else None
        if self._adviser and network and network.findings:
            self._adviser.findings, self._adviser.eagerness = network.findings, network.eagerness

    @classmethod
    @cache
    def advised_by(cls, adviser: type[Bot]) -> type["GeneralPlayer"]:
        members = {"name": f"{adviser.name}, adapting", "rulesets": adviser.rulesets}
        return type(cls.__name__, (cls,), {**members, "adviser": adviser})

    @classmethod
    def warm_up(cls) -> None:
        if cls.adviser:
            cls.adviser.warm_up()

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        if self.level == "random":
            return Plan((rng.choice(sight.legal).draw(rng),))
        game, started = sight.game, perf_counter()
        network = self._values
        adviser = Adviser(self._adviser, game, rng, network) if self._adviser else None
        position = sight.sample(rng)
        tactics = Tactics(sight, position if self.level in CAREFUL_LEVELS else None, rng)
        if network and learns_choices(game):
            return tactics.win() or tactics.checked(*self._by_policy(network, sight, adviser, rng))
        judge = Judge(game, sight.seat, adviser, network)
        if adviser:
            left = started + seconds - perf_counter()
            if position is None or game.ruleset.secrets:
                plan = GuessingSearch(sight, adviser, judge, self.level, rng).plan(left)
            else:
                plan = AdvisedSearch(sight, position, adviser, judge, self.level, rng).plan(left)
            if plan:
                return plan
            judge = Judge(game, sight.seat, None, None)
        if position is None:
            return Plan((rng.choice(sight.legal).draw(rng),))
        if win := tactics.win():
            return win
        # Checking the choice takes about as long again as looking for a win did.
        left = seconds - (perf_counter() - started) - tactics.seconds
        search = self._sample if game.secrets or has_luck(game) else self._search
        return tactics.checked(*search(sight, position, judge, rng, left))

    def _search(
        self, sight: Sight, sample: Position, judge: Judge, rng: Rng, seconds: float
    ) -> tuple[Plan, list[str]]:
        started, search = perf_counter(), Search(sight, sample, rng, judge)
        visits = VISITS_PER_ACTION[self.level] * len(sight.candidates)
        for share in SHARES_OF_TIME:
            search.run(visits, started + seconds * share)
            plan, ends_turn = search.best_plan()
            if not ends_turn:
                break
        return plan, search.ranking()

    def _sample(
        self, sight: Sight, sample: Position, judge: Judge, rng: Rng, seconds: float
    ) -> tuple[Plan, list[str]]:
        search = SampledSearch(sight, sample, rng, judge)
        share = SHARES_OF_TIME[0 if search.may_act_again() else -1]
        search.run(VISITS_PER_ACTION[self.level], perf_counter() + seconds * share)
        return search.best_plan(), search.ranking()

    def _by_policy(
        self, network: "Network", sight: Sight, adviser: Adviser | None, rng: Rng
    ) -> tuple[Plan, list[str]]:
        from .learning.policy import opinion_of

        opinion = opinion_of(network, sight, adviser)
        choice, _ = opinion.choose(Random(rng.below(2**64)), TEMPERATURES[self.level])
        ranking = [sight.candidates[index].text for index in (-opinion.logits).argsort()]
        return Plan((sight.candidates[choice].text,), opinion.chances), ranking
