"""The checkerboard games called Focus, with their house rules and their engine."""

from typing import Any

from tabletop import Bot, HouseRule, Ruleset, hookimpl

from .classic import FocusClassic
from .engine import CheckerboardEngine
from .house_rules.king_of_the_hill import KingOfTheHill
from .house_rules.no_backtracking import NoBacktracking
from .house_rules.no_diagonals import NoDiagonals
from .house_rules.opening_swap import OpeningSwap
from .house_rules.reserves import Reserves
from .house_rules.split_stacks import SplitStacks
from .stacks import FocusStacks


@hookimpl
def tabletop_rulesets() -> list[type[Ruleset[Any]]]:
    return [FocusStacks, FocusClassic]


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[Any]]]:
    return [NoDiagonals, NoBacktracking, SplitStacks, Reserves, KingOfTheHill, OpeningSwap]


@hookimpl
def tabletop_bots() -> list[type[Bot]]:
    return [CheckerboardEngine]
