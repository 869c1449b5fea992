"""The checkerboard games called Focus. Only the names in `__all__` are public."""

from typing import Any

from tabletop import Bot, HouseRule, Ruleset, hookimpl

from .actions import route
from .checkerboard import Checkerboard
from .classic import FocusClassic
from .engine import CheckerboardEngine
from .events import Added, Captured, Moved, Removed, TurnEnded
from .stacks import FocusStacks

__all__ = ["Added", "Captured", "Checkerboard", "Moved", "Removed", "TurnEnded", "route"]


@hookimpl
def tabletop_rulesets() -> list[type[Ruleset[Any]]]:
    return [FocusStacks, FocusClassic]


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    # They import this package, as anybody's house rule does, so they must wait until it is whole.
    from .house_rules import SHIPPED

    return [rule for module in SHIPPED for rule in module.tabletop_house_rules()]


@hookimpl
def tabletop_bots() -> list[type[Bot]]:
    return [CheckerboardEngine]
