"""The worth of a position at a glance, from all that is known of the game."""

from collections.abc import Sequence
from math import log, tanh
from typing import TYPE_CHECKING

from ..rules.bot import Sight
from ..rules.errors import PluginError
from ..rules.game import Game, Position
from ..rules.values import Viewer
from .adviser import Adviser
from .goal import changes, is_reversed, negates_evaluation
from .learning.features import sight_features
from .node import Scores

if TYPE_CHECKING:
    from .learning.network import Network

CERTAIN = 20.0
"""The log-odds of a game that has been won, which no opinion reaches."""
_SUREST_OPINION = 0.9999
_EVALUATION_WEIGHT = 4.0
"""The log-odds for each unit that a house rule adds to the plain game's evaluation."""


def final_scores(position: Position) -> Scores:
    """Each seat's score if the game is over, and otherwise nothing."""
    if not (outcome := position.outcome):
        return ()
    seats, is_drawn = range(position.game.seats), not (outcome.winners or outcome.lost)
    return tuple([0.5 if is_drawn else float(seat in outcome.winners) for seat in seats])


def log_odds_of(score: float) -> float:
    score = max(1 - _SUREST_OPINION, min(score, _SUREST_OPINION))
    return log(score / (1 - score))


class Judge:
    """It adds up the adviser's opinion, the rules' evaluation and what was learnt, in log-odds.

    With secrets it looks from `seat`. A real outcome overrides every opinion.
    """

    def __init__(
        self, game: Game, seat: int, adviser: Adviser | None, network: "Network | None"
    ) -> None:
        self._seats = range(game.seats)
        self._viewer = Viewer(seat if game.secrets else 0)
        self._adviser = adviser
        self._network = network
        reverses = is_reversed(game)
        self._sign = -1 if reverses and not negates_evaluation(game) else 1
        known = adviser.known if adviser else ()
        self._rule_evaluates = not reverses and changes(game, "evaluate", known=known)
        self.has_learnt = network is not None
        self.corrects = self._rule_evaluates or self.has_learnt
        """Whether it knows anything that the adviser does not."""

    def scores(self, position: Position) -> Scores:
        """Each seat's expected score; nothing if there is no way to tell."""
        if self._adviser or self._network:
            return final_scores(position) or self.to_scores(self.log_odds(position))
        return final_scores(position) or self._evaluated(position)

    def log_odds(self, position: Position, advice: Scores | None = None) -> Sequence[float]:
        """Each seat's prospects. `advice` from a search stands in for the adviser's glance."""
        if scores := final_scores(position):
            return [CERTAIN * (2 * score - 1) for score in scores]
        sight = Sight(position, self._viewer)
        priors = self._priors(position, sight, advice)
        if (network := self._network) is None:
            return priors
        learnt = network.prospects(sight_features(sight, position.to_act))
        trust = network.trust
        return [each + trust * prior for each, prior in zip(learnt, priors, strict=True)]

    def correction(self, position: Position, seat: int) -> float:
        """What it adds to the adviser's opinion."""
        return self.log_odds(position, (0.5,) * len(self._seats))[seat] if self.corrects else 0

    def inputs(self, position: Position) -> tuple[bytes, tuple[float, ...]]:
        """What a network is given: the features, and the untrained opinion."""
        sight = Sight(position, self._viewer)
        return sight_features(sight, position.to_act), tuple(self._priors(position, sight, None))

    @staticmethod
    def to_scores(log_odds: Sequence[float]) -> Scores:
        return tuple([(1 + tanh(each / 2)) / 2 for each in log_odds])

    def _priors(self, position: Position, sight: Sight, advice: Scores | None) -> list[float]:
        if self._adviser and not advice:
            advice = self._adviser.judge(sight)
        if not advice:
            return list(map(log_odds_of, self._evaluated(position))) or [0.0] * len(self._seats)
        priors = list(map(log_odds_of, advice))
        if self._rule_evaluates:
            plainly = position.plain
            for seat in self._seats:
                added = (position.evaluate(seat) or 0) - _plain_evaluation(plainly, seat)
                priors[seat] += _EVALUATION_WEIGHT * added
        return priors

    def _evaluated(self, position: Position) -> Scores:
        if (first := position.evaluate(0)) is None:
            return ()
        values = [first, *[position.evaluate(seat) or 0 for seat in self._seats[1:]]]
        return tuple([(self._sign * value + 1) / 2 for value in values])


def _plain_evaluation(position: Position, seat: int) -> float:
    try:
        return position.evaluate(seat) or 0
    except PluginError:
        return 0
