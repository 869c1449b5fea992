"""The plugins of one process, and the games that can be made from them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from attrs import field, frozen

from .bot import LEVELS, AdviceTaker, Bot, can_advise
from .converter import Misfit, from_plain, to_plain
from .errors import PluginError, PluginMissing, SetupError
from .game import Chosen, Game
from .house_rule import HouseRule
from .loading import Plugin, installed_plugins, load_plugin, plugins_in
from .options import Preview, options_class, read_options
from .ruleset import Rules, Ruleset

HouseRuleChoice: TypeAlias = str | Mapping[str, Any]
"""A house rule's id, or `{"id": ..., "options": ...}`."""


@frozen
class _Asked:
    id: str
    options: dict[str, Any] = field(factory=dict)


@frozen
class Pin:
    """A ruleset or house rule as a log records it."""

    id: str
    version: int
    options: dict[str, Any] = field(factory=dict)


@frozen
class Setup:
    """All that is needed to make the same `Game` again, in values that JSON can hold."""

    ruleset: Pin
    seats: int
    house_rules: tuple[Pin, ...] = ()

    @cached_property
    def digest(self) -> str:
        return sha256(msgspec.json.encode(self, order="sorted")).hexdigest()[:16]

    @classmethod
    def of(cls, game: Game) -> "Setup":
        ruleset = game.ruleset
        return cls(
            Pin(ruleset.id, ruleset.version, to_plain(ruleset.options)),
            game.seats,
            tuple(Pin(c.rule.id, c.rule.version, to_plain(c.options)) for c in game.chosen),
        )


class Registry:
    """Rulesets, house rules and bots by id. Nothing is registered globally."""

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self.plugins: list[Plugin] = []
        self.rulesets: dict[str, type[Ruleset[Any]]] = {}
        self.house_rules: dict[str, type[HouseRule[Any]]] = {}
        self.bots: list[type[Bot]] = []
        for plugin in plugins:
            self._add(plugin)

    @classmethod
    def load(cls, plugins_dir: Path | None = None, modules: Iterable[Any] = ()) -> "Registry":
        """The installed plugins, then those in the folder, then any imported `modules`."""
        given = [
            load_plugin(getattr(module, "__name__", "plugin"), "given", partial(_same, module))
            for module in modules
        ]
        return cls(
            [*installed_plugins(), *(plugins_in(plugins_dir) if plugins_dir else ()), *given]
        )

    def _add(self, plugin: Plugin) -> None:
        known: dict[str, type[Rules[Any]]] = {**self.rulesets, **self.house_rules}
        added: list[type[Rules[Any]]] = [*plugin.rulesets, *plugin.house_rules]
        for rules in added:
            if known.setdefault(rules.id, rules) is not rules:
                error = f"the id {rules.id} is already taken"
                plugin = Plugin(plugin.name, plugin.source, error=error)
                break
        self.plugins.append(plugin)
        self.rulesets |= {ruleset.id: ruleset for ruleset in plugin.rulesets}
        self.house_rules |= {rule.id: rule for rule in plugin.house_rules}
        self.bots += plugin.bots

    def house_rules_for(self, ruleset: str) -> list[type[HouseRule[Any]]]:
        rules = self.house_rules.values()
        return [rule for rule in rules if not rule.rulesets or ruleset in rule.rulesets]

    def levels_for(self, ruleset: str) -> list[str]:
        bots = [bot for bot in self.bots if not bot.rulesets or ruleset in bot.rulesets]
        levels = {level for bot in bots for level in bot.levels}
        return [level for level in LEVELS if level in levels] + sorted(levels - set(LEVELS))

    def bot(self, game: Game, level: str) -> type[Bot] | None:
        """Who plays this level: the last loaded bot written for the game, else a general one.

        A general one is advised by a bot that only a house rule keeps from playing.
        """
        offered = [bot for bot in reversed(self.bots) if level in bot.levels]
        able = [bot for bot in offered if bot.plays(game)]
        chosen = max(able, key=lambda bot: bool(bot.rulesets), default=None)
        if chosen and issubclass(chosen, AdviceTaker):
            advised = (chosen.advised_by(bot) for bot in offered if can_advise(bot, game))
            return next(advised, chosen)
        return chosen

    def new_game(
        self,
        ruleset: str,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        house_rules: Sequence[HouseRuleChoice] = (),
    ) -> tuple[Game, Preview | None]:
        """Check and resolve what a host asks for, or raise `SetupError`."""
        if ruleset not in self.rulesets:
            offer = ", ".join(self.rulesets)
            raise SetupError("ruleset", f"There is no ruleset called {ruleset[:60]}. Try {offer}.")
        cls = self.rulesets[ruleset]
        seats = cls.min_seats if seats is None else seats
        chosen = [self._choose(choice) for choice in house_rules]
        _check_fit(cls, seats, [choice.rule for choice in chosen])
        given = read_options(options_class(cls), options or {}, cls.id)
        try:
            resolved, preview = cls.prepare(given, seats)
            return Game(cls(resolved, seats), chosen), preview
        except SetupError:
            raise
        except Exception as error:
            raise PluginError(cls.id, f"prepare raised {type(error).__name__}") from error

    def game(self, setup: Setup) -> Game:
        """The game that a log was written for. Any later version of its plugins will do."""
        cls = _installed(self.rulesets, setup.ruleset)
        rules = [_installed(self.house_rules, pin) for pin in setup.house_rules]
        _check_fit(cls, setup.seats, rules)
        chosen = [
            Chosen(rule, from_plain(pin.options, options_class(rule)))
            for rule, pin in zip(rules, setup.house_rules, strict=True)
        ]
        return Game(cls(from_plain(setup.ruleset.options, options_class(cls)), setup.seats), chosen)

    def _choose(self, choice: HouseRuleChoice) -> Chosen:
        try:
            asked = from_plain({"id": choice} if isinstance(choice, str) else choice, _Asked)
        except Misfit:
            shape = 'A house rule is an id, or {"id": ID, "options": {...}}.'
            raise SetupError("house_rules", shape) from None
        name = asked.id
        if name not in self.house_rules:
            raise SetupError("house_rules", f"There is no house rule called {name[:60]}.")
        rule = self.house_rules[name]
        try:
            return Chosen(rule, read_options(options_class(rule), asked.options, name))
        except SetupError as error:
            raise SetupError("house_rules", *error.problems) from None


def _same(module: object) -> object:
    return module


def _installed(available: Mapping[str, Any], pin: Pin) -> Any:
    if pin.id not in available:
        raise PluginMissing(f"This game needs the plugin {pin.id[:60]}, which is not installed.")
    if available[pin.id].version < pin.version:
        raise PluginMissing(
            f"This game needs version {pin.version} of the plugin {pin.id}, "
            f"but version {available[pin.id].version} is installed."
        )
    return available[pin.id]


def _check_fit(
    ruleset: type[Ruleset[Any]], seats: int, rules: Sequence[type[HouseRule[Any]]]
) -> None:
    _check_seats(ruleset.id, seats, ruleset.min_seats, ruleset.max_seats)
    for index, rule in enumerate(rules):
        if rule.rulesets and ruleset.id not in rule.rulesets:
            fits = " and ".join(rule.rulesets)
            raise SetupError("house_rules", f"{rule.id} is for {fits}, not {ruleset.id}.")
        _check_seats(rule.id, seats, rule.min_seats, rule.max_seats or ruleset.max_seats)
        for other in rules[:index]:
            if other is rule:
                raise SetupError("house_rules", f"{rule.id} is listed twice.")
            if other.id in rule.clashes or rule.id in other.clashes:
                raise SetupError("house_rules", f"{rule.id} cannot be played with {other.id}.")


def _check_seats(plugin: str, seats: int, least: int, most: int) -> None:
    if not least <= seats <= most:
        takes = f"{least}" if least == most else f"{least} to {most}"
        raise SetupError("seats", f"{plugin} takes {takes} seats, not {seats}.")
