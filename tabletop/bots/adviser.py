"""A game's own bot, asked about a table whose house rules it does not understand."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from time import perf_counter
from typing import TYPE_CHECKING

from attrs import frozen

from ..rules.bot import Bot, Plan, Sight
from ..rules.choices import find
from ..rules.errors import PluginError
from ..rules.game import Game, Position
from ..rules.rng import Rng
from ..rules.values import Viewer
from .goal import is_reversed, learns_choices
from .learning.features import sight_features
from .node import Scores

if TYPE_CHECKING:
    from .learning.network import Network

_CONFUSION = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)
"""What a bot raises when a rule has changed its view. Not every `Exception`: a timeout is one."""
_MOST_RATINGS = 200


@frozen
class _Learnt:
    """Equal for as long as the network is the same, so that a bot can keep what it makes of it."""

    network: "Network"

    def __call__(self, position: Position) -> list[float]:
        features = sight_features(Sight(position, Viewer(0)), position.to_act)
        return self.network.prospects(features)


class Adviser:
    """Where the bot cannot make sense of a position, it simply has no advice."""

    def __init__(self, bot: Bot, game: Game, rng: Rng, network: "Network | None" = None) -> None:
        self.known = bot.house_rules if bot.house_rules is not None else game.house_rules
        self.to_lose = is_reversed(game)
        self.has_findings = bool(bot.findings)
        self._bot = bot
        self._rng = rng
        self._learnt = _Learnt(network) if network and not learns_choices(game) else None

    def propose(self, sight: Sight, seconds: float) -> Iterator[Plan]:
        """Its plans that begin with a legal action, best first."""
        with suppress(*_CONFUSION):
            for plan in self._bot.propose(
                sight, self._rng, max(seconds, 0), self.to_lose, self._learnt
            ):
                if plan.actions and find(sight.legal, plan.actions[0]):
                    yield plan

    def ratings(self, sight: Sight, seconds: float) -> dict[str, float]:
        """The seat's expected score after the first action of each plan."""
        ratings: dict[str, float] = {}
        # A few milliseconds more keep a slow machine from cutting short a list that is ready.
        deadline = perf_counter() + 2 * seconds + 0.01
        for place, plan in enumerate(islice(self.propose(sight, seconds), _MOST_RATINGS)):
            score = plan.chances[sight.seat] if plan.chances else 0.5 - 0.01 * place
            ratings.setdefault(plan.actions[0], score)
            if perf_counter() > deadline:
                break
        return ratings

    def study(self, ending: Position) -> str | None:
        """A new finding, which the bot has at once."""
        with suppress(PluginError, *_CONFUSION):
            finding = self._bot.study(ending)
            if isinstance(finding, str) and finding not in self._bot.findings:
                self._bot.findings += (finding,)
                return finding
        return None

    def judge(self, sight: Sight) -> Scores | None:
        try:
            scores = self._bot.judge(sight)
        except _CONFUSION:
            return None
        return tuple([1 - score for score in scores]) if scores and self.to_lose else scores
