"""A house rule that changes the setup, and with it who wins."""

from attrs import evolve

from tabletop import HouseRule

from ..state import State


class GrandFocus(HouseRule[State]):
    """It takes three large pyramids of your Focus colour to win."""

    id = "grand-focus"
    name = "Grand Focus"
    rulesets = ("focus-icehouse",)

    def initial(self) -> State:
        return evolve(super().initial(), goal=3)
