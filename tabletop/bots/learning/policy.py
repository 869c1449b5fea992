"""Choosing straight from what the seat sees, which is how a trained bot deals with secrets."""

from random import Random
from typing import NamedTuple

import numpy as np

from ...rules.bot import Sight
from ..adviser import Adviser
from .features import action_features, sight_features
from .network import Floats, Network, logistic

_ADVICE_SPREAD = 0.02
"""An action that the adviser rates this much lower starts out e times less likely."""
_LEAST_PRIOR, _UNADVISED_PRIOR = -7.0, -5.0


class Opinion(NamedTuple):
    """What a network makes of one decision, with its inputs."""

    features: bytes
    actions: bytes
    priors: tuple[float, ...]
    logits: Floats
    chances: tuple[float, ...]

    def choose(self, random: Random, temperature: float = 1) -> tuple[int, float]:
        """An action by its place, and how likely it was. Heat makes all of them more alike."""
        odds = np.exp((self.logits - self.logits.max()) / temperature).tolist()
        (choice,) = random.choices(range(len(odds)), odds)
        return choice, odds[choice] / sum(odds)


def opinion_of(network: Network, sight: Sight, adviser: Adviser | None) -> Opinion:
    features, actions = sight_features(sight), b"".join(map(action_features, sight.candidates))
    priors = _priors(sight, adviser) if adviser else ()
    hidden = network.hidden(features)
    chances = tuple(logistic(hidden @ network.weights["scores"]).tolist())
    return Opinion(features, actions, priors, network.logits(hidden, actions, priors), chances)


def _priors(sight: Sight, adviser: Adviser) -> tuple[float, ...]:
    rated = adviser.ratings(sight, 0)
    best = max(rated.values(), default=0)
    priors = {a: max((r - best) / _ADVICE_SPREAD, _LEAST_PRIOR) for a, r in rated.items()}
    return tuple(priors.get(action.text, _UNADVISED_PRIOR) for action in sight.candidates)
