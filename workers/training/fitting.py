"""Improving a network from the samples of self-play."""

from collections import deque
from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from tabletop.bots.learning.features import ACTION_WIDTH, NUMBER_BYTES, ROWS
from tabletop.bots.learning.network import (
    FIRST_LAYER,
    Floats,
    Network,
    logistic,
    numbers_of,
    rows_of,
)

from .self_play import Experience, Sample

BATCH = 256
RATE, CHOICES_RATE = 4e-3, 1.5e-3
REPLAY_BYTES = 100_000_000
REPLAY_SAMPLES = 100_000
REPLAYS = 8
"""How often a position is learnt from, on average."""
DIRECT_RATE = 0.05
COMMON = 4
"""A feature that occurs more often than this in a batch takes smaller direct steps."""
L1_PENALTY = 0.03
"""How hard each direct weight is drawn towards zero."""
MOST_FINDINGS, FINDING_LENGTH = 64, 20_000
CLIP = 0.2
"""How far the samples of one network may move the odds of an action, as in PPO."""
FIRST_ENTROPY_BONUS, LAST_ENTROPY_BONUS = 0.2, 0.04
"""The reward for being hard to predict, without which self-play goes round in circles."""

_Rows = NDArray[np.intp] | slice


class Fitter:
    """Gradient descent by Adam, which touches only the rows of the features in a batch."""

    def __init__(self, network: Network, seed: int) -> None:
        self.network = network
        self._random = np.random.default_rng(seed)
        self._moments = {n: np.zeros((2, *w.shape), w.dtype) for n, w in network.weights.items()}
        self._steps = 0
        self._replay: deque[Sample] = deque()
        self._replay_bytes = 0

    def learn(self, experiences: Sequence[Experience], progress: float) -> None:
        """Take in new play. Steps shrink as `progress` goes from 0 to 1."""
        new = (
            found for each in experiences for found in each.findings if len(found) <= FINDING_LENGTH
        )
        self.network.findings = tuple(dict.fromkeys([*self.network.findings, *new]))[:MOST_FINDINGS]
        samples = [sample for each in experiences for sample in each.samples]
        if not samples:
            return
        self._scale_numbers(np.array([numbers_of(sample.features) for sample in samples]))
        if samples[0].actions:
            # A choice says little about any network but the one that made it.
            pool, order = samples, self._random.permutation(len(samples))
        else:
            pool = self._remember(samples)
            order = self._random.integers(len(pool), size=REPLAYS * len(samples))
        for batch in np.array_split(order, max(1, len(order) // BATCH)):
            self._step([pool[index] for index in batch.tolist()], min(progress, 1))

    def _scale_numbers(self, numbers: Floats) -> None:
        """A number's scale is fixed when it first varies."""
        weights, spreads = self.network.weights, numbers.std(axis=0, dtype=np.float64)
        new = (spreads > 1e-6) & (weights["scales"] == 0)
        weights["centres"][new] = numbers.mean(axis=0)[new]
        weights["scales"][new] = 1 / spreads[new]
        size = 0.5 / sqrt(int(np.count_nonzero(weights["scales"])) or 1)
        weights["numbers"][new] = self._random.normal(0, size, (new.sum(), FIRST_LAYER))

    def _remember(self, samples: Sequence[Sample]) -> list[Sample]:
        self._replay += samples
        self._replay_bytes += sum(len(sample.features) for sample in samples)
        while len(self._replay) > REPLAY_SAMPLES or self._replay_bytes > REPLAY_BYTES:
            self._replay_bytes -= len(self._replay.popleft().features)
        return list(self._replay)

    def _step(self, batch: Sequence[Sample], progress: float) -> None:
        weights, size = self.network.weights, len(batch)
        numbers = self.network.standardised(np.array([numbers_of(x.features) for x in batch]))
        features = [sample.features[NUMBER_BYTES:] for sample in batch]
        lengths = [len(each) // 2 for each in features]
        rows, columns = _distinct(b"".join(features))
        inputs = _table(np.repeat(np.arange(size), lengths), columns, (size, len(rows)))
        # The more features add up, the less each may weigh.
        scale = 1 / sqrt(sum(lengths) / size)
        new = rows[~weights["features"][rows].any(axis=1)]
        weights["features"][new] = self._random.normal(0, scale / 3, (len(new), FIRST_LAYER))

        first = inputs @ weights["features"][rows] + numbers @ weights["numbers"]
        first = np.maximum(first + weights["first_bias"], 0)
        second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
        log_odds = second @ weights["scores"] + inputs @ weights["direct"][rows]
        priors = np.zeros_like(log_odds)
        if batch[0].priors and not batch[0].actions:
            priors[:] = [sample.priors for sample in batch]
        targets = np.array([sample.scores for sample in batch], np.float32)
        errors = (logistic(log_odds + weights["trust"] * priors) - targets) / size

        self._steps += 1
        rate = CHOICES_RATE if batch[0].actions else RATE
        rate *= (1.05 - progress) * min(1, self._steps / 20)
        at_second = errors @ weights["scores"].T
        if batch[0].actions:
            bonus = FIRST_ENTROPY_BONUS * (LAST_ENTROPY_BONUS / FIRST_ENTROPY_BONUS) ** progress
            at_second += self._improve_policy(batch, second, bonus, rate)
        else:
            self._adam("trust", (errors * priors).sum().reshape(1), 4 * rate)
            self._fit_linear(inputs, rows, errors * size, progress)
        at_second *= second > 0
        at_first = at_second @ weights["second"].T * (first > 0)
        self._adam("scores", second.T @ errors, rate)
        self._adam("second", first.T @ at_second, rate)
        self._adam("second_bias", at_second.sum(axis=0), rate)
        self._adam("first_bias", at_first.sum(axis=0), rate)
        self._adam("numbers", numbers.T @ at_first, rate)
        self._adam("features", inputs.T @ at_first, rate * min(1, 6 * scale), rows)

    def _improve_policy(
        self, batch: Sequence[Sample], hidden: Floats, bonus: float, rate: float
    ) -> Floats:
        """Make the actions that turned out well likelier; give the gradient at `hidden`."""
        weights = self.network.weights
        counts = np.array([len(sample.actions) // (2 * ACTION_WIDTH) for sample in batch])
        starts, owners = np.cumsum(counts) - counts, np.repeat(np.arange(len(batch)), counts)
        rows, columns = _distinct(b"".join([sample.actions for sample in batch]))
        table, wide_owners = weights["actions"][rows], np.repeat(owners, ACTION_WIDTH)
        logits = (hidden @ table.T)[wide_owners, columns].reshape(-1, ACTION_WIDTH).sum(axis=1)
        priors = np.zeros_like(logits)
        if batch[0].priors:
            priors[:] = [prior for sample in batch for prior in sample.priors]
        logits += weights["trust"] * priors

        logits -= np.maximum.reduceat(logits, starts)[owners]
        logs = logits - np.log(np.add.reduceat(np.exp(logits), starts))[owners]
        odds, chosen = np.exp(logs), starts + [sample.choice for sample in batch]
        gains = np.array([sample.gain for sample in batch])
        gains = (gains - gains.mean()) / (gains.std() + 1e-3)
        ratios = odds[chosen] / [sample.likelihood for sample in batch]
        pulls = np.minimum(ratios, 3) * gains * ((ratios - 1) * np.sign(gains) < CLIP)
        entropies = -np.add.reduceat(odds * logs, starts)
        gradients = odds * (pulls[owners] + bonus * (logs + entropies[owners]))
        gradients[chosen] -= pulls
        gradients /= len(batch)

        shape = len(batch), len(rows)
        by_row = _table(wide_owners, columns, shape, np.repeat(gradients, ACTION_WIDTH))
        by_row[:, rows == 0] = 0
        self._adam("actions", by_row.T @ hidden, rate, rows)
        self._adam("trust", (gradients * priors).sum().reshape(1), rate)
        return by_row @ table

    def _fit_linear(
        self, inputs: Floats, rows: NDArray[np.intp], errors: Floats, progress: float
    ) -> None:
        """A linear fit, which finds the few features that decide a game long before the layers do.

        Every step also takes a little off each weight, so that those of mere luck stay at zero.
        """
        direct, spreads = self.network.weights["direct"], np.einsum("ij,ij->j", inputs, inputs)
        rates = (1.05 - progress) * DIRECT_RATE / (1 + spreads[:, None] / COMMON)
        moved = direct[rows] - rates * (inputs.T @ errors)
        penalty = rates * L1_PENALTY * np.sqrt(spreads[:, None])
        direct[rows] = moved - np.clip(moved, -penalty, penalty)

    def _adam(self, name: str, gradient: Floats, rate: float, rows: _Rows = slice(None)) -> None:
        means, squares = self._moments[name]
        mean = means[rows] = 0.9 * means[rows] + 0.1 * gradient
        square = squares[rows] = 0.99 * squares[rows] + 0.01 * gradient**2
        if name == "features":
            # Adam alone would give a rare feature as long a step as one that matters.
            square = square + square.mean()
        self.network.weights[name][rows] -= rate * mean / (np.sqrt(square) + 1e-5)


def _distinct(features: bytes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows that occur, and each feature's place among them."""
    each = rows_of(features).astype(np.intp)
    occurs = np.bincount(each, minlength=ROWS) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[each]


def _table(
    down: NDArray[np.intp],
    across: NDArray[np.intp],
    shape: tuple[int, int],
    amounts: Floats | None = None,
) -> Floats:
    """The sum of the amounts, or else the count, at each place."""
    sums = np.bincount(down * shape[1] + across, amounts, shape[0] * shape[1])
    return sums.astype(np.float32).reshape(shape)
