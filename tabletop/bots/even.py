"""The scale on which `bot:even` plays, and how a person's results move it."""

from attrs import frozen

from ..rules.rng import Rng

SCALE = ("easy", "casual", "medium", "strong")
_FIRST_STEP, _LEAST_STEP = 0.8, 0.15
_BEYOND = 0.3
"""How far it may go past either end, so that one upset does not bring it straight back."""


@frozen
class Place:
    """0 is `easy` and 3 is `strong`. The steps shrink whenever the results turn round."""

    height: float = 1.0
    turns: int = 0
    last: float = 0.0

    def after(self, surplus: float) -> "Place":
        """`surplus` is the person's result, from 0 to 1, less a fair share."""
        turns = self.turns + (surplus * self.last < 0)
        height = self.height + 2 * surplus * max(_FIRST_STEP / (1 + turns), _LEAST_STEP)
        height = min(max(height, -_BEYOND), len(SCALE) - 1 + _BEYOND)
        return Place(height, turns, surplus or self.last)


def level_at(height: float, rng: Rng) -> str:
    """Who plays one turn: one of the two nearest levels, the nearer the more often.

    So a mistake is an oversight of the weaker level's, and never a move made at random.
    """
    return SCALE[min(max(int(height + rng.below(1000) / 1000), 0), len(SCALE) - 1)]
