"""A small neural network over features: each seat's prospects, and a logit for each action."""

import json
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from io import BytesIO
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .features import ACTION_WIDTH, NUMBER_BYTES, NUMBERS, ROWS

Floats: TypeAlias = NDArray[np.float32]

FIRST_LAYER, SECOND_LAYER = 96, 64
_MOST_DEVIATIONS = 8
TABLES = ("features", "direct", "actions")
"""The weights that have a row for each feature. The row of one that was never met is zero."""


def rows_of(features: bytes) -> NDArray[np.uint16]:
    return np.frombuffer(features, np.uint16)


def numbers_of(features: bytes) -> Floats:
    return np.frombuffer(features, np.float32, NUMBERS)


def logistic(log_odds: Floats) -> Floats:
    scores: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return scores


class Network:
    """Two hidden layers. Its answers are in log-odds, and add to what was known without it."""

    def __init__(self, seats: int, seed: int = 0) -> None:
        shapes = {
            "features": (ROWS, FIRST_LAYER),
            "direct": (ROWS, seats),
            "numbers": (NUMBERS, FIRST_LAYER),
            "centres": (NUMBERS,),
            "scales": (NUMBERS,),
            "first_bias": (FIRST_LAYER,),
            "second_bias": (SECOND_LAYER,),
            "scores": (SECOND_LAYER, seats),
            "actions": (ROWS, SECOND_LAYER),
        }
        self.weights: dict[str, Floats] = {n: np.zeros(s, np.float32) for n, s in shapes.items()}
        second = np.random.default_rng(seed).normal(size=(FIRST_LAYER, SECOND_LAYER))
        self.weights["second"] = (second * np.sqrt(2 / FIRST_LAYER)).astype(np.float32)
        self.weights["trust"] = np.ones(1, np.float32)
        self.findings: tuple[str, ...] = ()
        """The adviser's own. They are exact, so with any the weights are not consulted."""
        self.eagerness = 1.0
        """How far a bot acts on what was learnt, where an adviser offers other counsel."""

    @cached_property
    def scaled(self) -> "Network":
        """With its answers scaled by the eagerness. Training's own play uses them whole."""
        if self.eagerness == 1:
            return self
        scaled, weights, scale = copy(self), self.weights, self.eagerness
        scaled.weights = weights | {name: scale * weights[name] for name in ("direct", "scores")}
        scaled.weights["trust"] = 1 + scale * (weights["trust"] - 1)
        return scaled

    @property
    def trust(self) -> float:
        """What the untrained opinion counts for."""
        return float(self.weights["trust"][0])

    def standardised(self, numbers: Floats) -> Floats:
        """A number that has never varied has a scale of zero, and counts for nothing."""
        scaled: Floats = (numbers - self.weights["centres"]) * self.weights["scales"]
        return np.minimum(np.maximum(scaled, -_MOST_DEVIATIONS), _MOST_DEVIATIONS)

    def hidden(self, features: bytes) -> Floats:
        weights = self.weights
        rows = weights["features"].take(rows_of(features[NUMBER_BYTES:]), axis=0)
        # A product with ones is several times quicker than `sum`.
        first = np.ones(len(rows), np.float32) @ rows + weights["first_bias"]
        first = np.maximum(first + self.standardised(numbers_of(features)) @ weights["numbers"], 0)
        second: Floats = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
        return second

    def prospects(self, features: bytes) -> list[float]:
        """Each seat's log-odds of winning, from the hidden layers and from each feature alone."""
        rows = self.weights["direct"].take(rows_of(features[NUMBER_BYTES:]), axis=0)
        direct = np.ones(len(rows), np.float32) @ rows
        found: list[float] = (direct + self.hidden(features) @ self.weights["scores"]).tolist()
        return found

    def logits(self, hidden: Floats, actions: bytes, priors: Sequence[float]) -> Floats:
        """For each action, the logarithm of how often to choose it, give or take a constant."""
        each = self.weights["actions"].take(rows_of(actions), axis=0) @ hidden
        logits: Floats = each.reshape(-1, ACTION_WIDTH).sum(axis=1)
        return logits + self.trust * np.array(priors, np.float32) if priors else logits

    def to_bytes(self) -> bytes:
        """A numpy archive of plain arrays."""
        arrays: dict[str, NDArray[np.generic]] = dict(self.weights)
        for name in TABLES:
            used = np.flatnonzero(self.weights[name].any(axis=1))
            arrays[f"{name}_rows"] = used.astype(np.uint16)
            arrays[name] = self.weights[name][used].astype(np.float16)
        arrays["findings"] = np.frombuffer(json.dumps(self.findings).encode(), np.uint8)
        arrays["eagerness"] = np.array(self.eagerness)
        file = BytesIO()
        np.savez(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Network":
        with np.load(BytesIO(data), allow_pickle=False) as arrays:
            network = cls(arrays["scores"].shape[1])
            for name, weights in network.weights.items():
                # Weights that were stored before numbers were inputs take no notice of them.
                if name in arrays or name not in ("numbers", "centres", "scales"):
                    weights[arrays[f"{name}_rows"] if name in TABLES else ...] = arrays[name]
            network.findings = tuple(json.loads(arrays["findings"].tobytes()))
            network.eagerness = float(arrays["eagerness"])
        return network
