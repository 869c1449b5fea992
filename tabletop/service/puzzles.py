"""Positions made in the board editor. One is its options, which travel in its link."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from typing import Any

import msgspec
from attrs import frozen

from ..rules.errors import SetupError
from ..rules.game import Game
from ..rules.options import options_class, read_options, shown_options
from ..rules.overruns import call_plugin
from ..rules.registry import Registry
from ..rules.ruleset import Ruleset
from ..rules.values import Action
from ..tables.reading import read_json
from ..tables.refusals import Refused

MAX_BYTES = 20_000


@frozen
class Puzzle:
    game: Game
    problems: tuple[str, ...]
    """Why no table can start from it yet."""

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


def has_editor(ruleset: type[Ruleset[Any]]) -> bool:
    return ruleset.position_edits is not Ruleset.position_edits


def packed(options: Mapping[str, Any]) -> str:
    """
    >>> unpacked(packed({"max_height": 3}))
    {'max_height': 3}
    """
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(options))).decode().rstrip("=")


def unpacked(code: str) -> dict[str, Any]:
    unpacker, options = zlib.decompressobj(), None
    try:
        text = unpacker.decompress(urlsafe_b64decode(f"{code}=="), MAX_BYTES).decode()
        options = read_json(text) if unpacker.eof else None
    except (ValueError, zlib.error):
        pass
    if not isinstance(options, dict):
        raise Refused("bad-field", "That link's position is cut short or damaged.", "position")
    return options


def _edits_of(ruleset: Ruleset[Any]) -> list[tuple[Action, Any]]:
    return [(action, options) for action, options in ruleset.position_edits()]
