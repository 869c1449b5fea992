"""What one stack is worth on one square, and the weights that self-play has found."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .memory import EMPTY, STACKS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
HOUSE_WEIGHTS = {"king": 8.0, "saved": 1.5, "any_saved": 1.0, "dropped_on": 0.8}
"""For `king-of-the-hill` and `reserves`. These were chosen, not fitted."""


@cache
def tuned() -> dict[str, dict[str, float]]:
    """Each ruleset's weights by name."""
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def checkers(stack: int) -> list[int]:
    """The seats in a stack, bottom first.

    >>> checkers(0b110)
    [1, 0]
    """
    return [int(bit) for bit in f"{stack:b}"[1:]]


def worth_table(weights: Mapping[str, float], max_height: int) -> NDArray[Any]:
    """Each stack's worth to Red, by square."""
    off_centre = np.abs(np.arange(8) - 3.5)
    centre = (1 - np.hypot.outer(off_centre, off_centre) / 3.5).ravel()
    table = np.zeros((STACKS, 64))
    for stack in range(EMPTY + 1, 2 << max_height):
        seats = checkers(stack)
        friends = [1 if seat == seats[-1] else -1 for seat in seats]
        # The weights are fitted with stacks of five, so other limits are scaled to that.
        height = 5 * len(seats) / max_height
        traits = {
            "stack": 1,
            "single": len(seats) == 1,
            "height": height,
            "height_squared": height**2,
            "full": len(seats) == max_height,
            "friends": sum(friends),
            "backing": sum(friends[-2:-1]),
            "footing": sum(friends[:-1][:2]) * height,
            "centre": centre,
            "tall_centre": centre * height,
        }
        worth = sum(weights[name] * trait for name, trait in traits.items())
        table[stack] = -worth if seats[-1] else worth
    return table
