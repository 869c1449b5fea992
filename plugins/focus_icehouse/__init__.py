"""Focus with Icehouse pyramids and a deck of Magic cards. Only `__all__` is public."""

import click

from tabletop import Bot, HouseRule, hookimpl

from .bot.player import WizardBot
from .card_rule import CardRule
from .cards import COLOURS, Card
from .decks.rebuild import cards_command
from .events import Added, Drew, Removed
from .plays import Play, Pyramid
from .ruleset import FocusIcehouse
from .state import PyramidBoard

__all__ = [
    "COLOURS",
    "Added",
    "Card",
    "CardRule",
    "Drew",
    "Play",
    "Pyramid",
    "PyramidBoard",
    "Removed",
]


@hookimpl
def tabletop_rulesets() -> list[type[FocusIcehouse]]:
    return [FocusIcehouse]


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    # They import this package, as anybody's house rule does, so they must wait until it is whole.
    from .house_rules import SHIPPED

    return [rule for module in SHIPPED for rule in module.tabletop_house_rules()]


@hookimpl
def tabletop_bots() -> list[type[Bot]]:
    return [WizardBot]


@hookimpl
def tabletop_commands() -> list[click.Command]:
    return [cards_command]
