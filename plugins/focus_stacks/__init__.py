"""The checkerboard games called Focus, with their house rules and their engine."""

from typing import Any

from tabletop import Ruleset, hookimpl

from .classic import FocusClassic
from .stacks import FocusStacks


@hookimpl
def tabletop_rulesets() -> list[type[Ruleset[Any]]]:
    return [FocusStacks, FocusClassic]
