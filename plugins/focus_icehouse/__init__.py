"""Focus with Icehouse pyramids and a deck of Magic cards."""

import click

from tabletop import Bot, HouseRule, hookimpl

from .bot.player import WizardBot
from .decks.rebuild import cards_command
from .house_rules.grand_focus import GrandFocus
from .house_rules.limited_stash import LimitedStash
from .house_rules.open_focus import OpenFocus
from .ruleset import FocusIcehouse
from .state import State


@hookimpl
def tabletop_rulesets() -> list[type[FocusIcehouse]]:
    return [FocusIcehouse]


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[State]]]:
    return [OpenFocus, LimitedStash, GrandFocus]


@hookimpl
def tabletop_bots() -> list[type[Bot]]:
    return [WizardBot]


@hookimpl
def tabletop_commands() -> list[click.Command]:
    return [cards_command]
