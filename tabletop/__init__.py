"""Tabletop's public names: all that a plugin imports. Every submodule but `testing` is private."""

from .rules.bot import Bot, Plan, Sight
from .rules.choices import Choose, Number, Text
from .rules.errors import SetupError
from .rules.events import event
from .rules.game import Game, Position
from .rules.hooks import hookimpl, hookspec
from .rules.house_rule import HouseRule
from .rules.lesson import Lesson
from .rules.options import Preview, Remark, option
from .rules.rng import Rng
from .rules.ruleset import Ruleset
from .rules.sentences import Sentence
from .rules.values import Action, Event, Mark, Outcome, Phrase, View, Viewer

__all__ = [
    "Action",
    "Bot",
    "Choose",
    "Event",
    "Game",
    "HouseRule",
    "Lesson",
    "Mark",
    "Number",
    "Outcome",
    "Phrase",
    "Plan",
    "Position",
    "Preview",
    "Remark",
    "Rng",
    "Ruleset",
    "Sentence",
    "SetupError",
    "Sight",
    "Text",
    "View",
    "Viewer",
    "event",
    "hookimpl",
    "hookspec",
    "option",
]
