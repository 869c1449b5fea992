"""Positions made in the board editor."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from ..rules.errors import SetupError
from ..rules.game import Game
from ..rules.options import options_class, read_options, shown_options
from ..rules.overruns import call_plugin
from ..rules.registry import Registry
from ..rules.ruleset import Ruleset
from ..rules.values import Action
from ..tables.refusals import Refused


@frozen
class Puzzle:
    """The start that some options give, which need not be fit to play from, and its edits."""

    game: Game
    problems: tuple[str, ...]
    """Why no table can start from it yet."""

    @staticmethod
    def has_editor(ruleset: type[Ruleset[Any]]) -> bool:
        return ruleset.position_edits is not Ruleset.position_edits

    @classmethod
    def of(cls, registry: Registry, ruleset: str, options: Mapping[str, Any]) -> "Puzzle":
        rules = registry.rulesets[ruleset]
        try:
            given = read_options(options_class(rules), options, ruleset)
            made = call_plugin(
                rules, "__init__", rules, given, rules.min_seats, allowed=(SetupError,)
            )
        except SetupError as error:
            raise Refused("bad-field", str(error), "position") from None
        try:
            registry.new_game(ruleset, options=options)
        except SetupError as error:
            return cls(Game(made), tuple(error.problems))
        return cls(Game(made), ())

    @property
    def edits(self) -> list[tuple[Action, Any]]:
        ruleset = self.game.ruleset
        return call_plugin(type(ruleset), "position_edits", _edits_of, ruleset)

    def after(self, edit: str) -> dict[str, Any]:
        """The options that the edit leads to, less those that are at their defaults."""
        for action, options in self.edits:
            if action.text == edit:
                defaults = shown_options(type(options)())
                return {
                    n: value for n, value in shown_options(options).items() if value != defaults[n]
                }
        raise Refused("illegal-action", f"The editor cannot do “{edit[:60]}” here.", "action")


def _edits_of(ruleset: Ruleset[Any]) -> list[tuple[Action, Any]]:
    return [(action, options) for action, options in ruleset.position_edits()]
