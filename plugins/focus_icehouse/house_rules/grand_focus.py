"""A house rule that changes the setup, and with it who wins."""

from focus_icehouse import PyramidBoard
from tabletop import HouseRule, hookimpl


class GrandFocus(HouseRule[object]):
    """It takes three large pyramids of your Focus colour to win."""

    id = "grand-focus"
    name = "Grand Focus"
    rulesets = ("focus-icehouse",)

    def initial(self) -> object:
        return PyramidBoard.of(super().initial()).with_goal(3).state


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [GrandFocus]
