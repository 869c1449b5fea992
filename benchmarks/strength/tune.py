"""Fit the engine's evaluation to self-play, and write it to the plugin's `weights.json`."""

import json
from collections.abc import Iterator
from math import inf, tanh
from typing import Any

import click
import numba
import numpy as np
from numpy.typing import NDArray

from focus_stacks.engine.analysis import actions_of, analyse
from focus_stacks.engine.cache import compiler
from focus_stacks.engine.evaluation import danger, standing
from focus_stacks.engine.levels import SearchSettings
from focus_stacks.engine.loading import load
from focus_stacks.engine.memory import DANGERS, TURN, Memory
from focus_stacks.engine.worth import WEIGHTS_FILE, tuned
from tabletop import Game, Rng, Viewer

from .matches import new_game, points, rulesets_flag

SAMPLE = np.dtype([("root", TURN), ("cells", "i2", 64), ("seat", "i8"), ("target", "f8")], True)
HASTY = SearchSettings(depth=1, noise=1.5)
HASTY_ONE_IN = 8
"""A search judges many positions that follow a rash turn, so some must be among the samples."""
HINDSIGHT = 0.85
"""How far a position's target is what came of it, rather than what a search made of it."""
RIDGE = 1e-4


@click.command(help=__doc__)
@rulesets_flag
@click.option("--rounds", default=3, show_default=True)
@click.option("--positions", default=15_000, show_default=True, help="New ones in each round.")
@click.option("--work", default=60_000, show_default=True, help="For each turn of self-play.")
@click.option("--seed", default="tune", show_default=True)
def main(rulesets: tuple[str, ...], rounds: int, positions: int, work: int, seed: str) -> None:
    compiler.load()
    for ruleset in rulesets:
        game, weights = new_game(ruleset), tuned()[ruleset]
        rng, earlier = Rng(f"{seed}/{ruleset}"), []
        for number in range(rounds):
            samples: list[Any] = []
            while len(samples) < positions:
                samples += self_play(game, SearchSettings(work=work, noise=0.15), rng)
            both, earlier = np.array(earlier + samples, SAMPLE), samples
            weights |= fit(game, both)
            click.echo(f"{ruleset}, round {number + 1}: {weights}")
            WEIGHTS_FILE.write_text(json.dumps(tuned(), indent=2) + "\n")


def self_play(game: Game, settings: SearchSettings, rng: Rng) -> Iterator[tuple[Any, ...]]:
    """One game's positions, each with the chances of the seat that had just moved."""
    position, _ = game.start(rng)
    seen = []
    while not position.outcome:
        view = position.view(Viewer())
        seat, memory = view["to_move"], load(game, view)
        analyse(memory, settings, rng, inf)
        hasty = rng.below(HASTY_ONE_IN) == 0
        hope = (1 + tanh(memory.best_score / 2)) / 2
        seen.append((memory.turns[0].copy(), memory.cells.copy(), seat, hope, hasty))
        if hasty:
            memory = load(game, view)
            analyse(memory, HASTY, rng, inf)
        for action in actions_of(memory):
            position, _ = position.play(seat, action, rng)
    later = points(position.outcome.winners, seat)
    for root, cells, seat, hope, hasty in reversed(seen):
        later = 1 - (hope if hasty else hope + HINDSIGHT * (later - hope))
        yield root, cells, 1 - seat, later


def fit(game: Game, samples: NDArray[Any]) -> dict[str, float]:
    """Logistic regression. The evaluation with one weight set to 1 is that weight's feature."""
    weights, view = tuned()[game.ruleset.id], game.initial().view(Viewer())
    names = [name for name in weights if name != "confidence"]
    units = ({other: float(other == name) for other in names} for name in names)
    features = np.stack([_scores(load(game, view, u), samples) for u in units], 1)
    used = np.ones(len(names), bool)
    while True:
        found = np.zeros(len(names))
        found[used] = logistic_fit(features[:, used], samples["target"])
        # The search's short cut relies on no danger being negative.
        negative = np.isin(names, DANGERS) & (found < 0)
        if not negative.any():
            return dict(zip(names, (found.round(4) + 0).tolist(), strict=True))
        used &= ~negative


def logistic_fit(features: NDArray[Any], targets: NDArray[Any]) -> NDArray[Any]:
    """The weights whose log-odds best give the targets, by Newton's method."""
    ridge = RIDGE * len(targets) * np.eye(features.shape[1])
    weights = np.zeros(features.shape[1])
    for _ in range(12):
        guess = (1 + np.tanh(features @ weights / 2)) / 2
        curvature = features.T * (guess * (1 - guess)) @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (targets - guess) - ridge @ weights)
    return weights


@numba.njit
def _scores(memory: Memory, samples: NDArray[Any]) -> NDArray[Any]:
    scores = np.empty(len(samples))
    for index in range(len(samples)):
        sample = samples[index]
        root = sample.root
        root.material = 0.0
        for square in range(64):
            memory.cells[square] = sample.cells[square]
            root.material += memory.worth[sample.cells[square]][square]
        scores[index] = standing(memory, root, sample.seat) - danger(memory, root, sample.seat)
    return scores


if __name__ == "__main__":
    main()
