"""The plugins of one process, and the games that can be made from them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from hashlib import sha256
from itertools import combinations
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from attrs import evolve, field, frozen

from .bot import EVEN, LEVELS, AdviceTaker, Bot, can_advise
from .converter import Misfit, from_plain, to_plain
from .edition_store import Archive, EditionStore
from .editions import read_folder
from .errors import PluginChanged, PluginMissing, SetupError
from .game import Chosen, Game
from .house_rule import HouseRule
from .loading import Plugin, installed_plugins, load_plugin, set_aside, with_known_hooks
from .options import Preview, options_class, read_options
from .overruns import call_plugin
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
    edition: str | None = None


@frozen
class Setup:
    """All that is needed to make the same `Game` again, in values that JSON can hold.

    Its `pins` are the `ruleset` and the `house_rules`, each with an `id` and `options`.
    """

    ruleset: Pin
    seats: int
    house_rules: tuple[Pin, ...] = ()

    @property
    def pins(self) -> tuple[Pin, ...]:
        return (self.ruleset, *self.house_rules)

    @property
    def editions(self) -> dict[str, str]:
        return {pin.id: pin.edition for pin in self.pins if pin.edition}

    def with_editions(self, editions: Mapping[str, str]) -> "Setup":
        ruleset, *rules = (evolve(pin, edition=editions.get(pin.id)) for pin in self.pins)
        return Setup(ruleset, self.seats, tuple(rules))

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
        ).with_editions(game.editions)


class Registry:
    """Rulesets, house rules and bots by id. Nothing is registered globally."""

    def __init__(
        self, plugins: Iterable[Plugin], edition_store: EditionStore | None = None
    ) -> None:
        self.edition_store = edition_store or EditionStore()
        self.editions: dict[str, str] = {}
        """The newest of each ruleset and house rule that comes from the folder."""
        self.plugins: list[Plugin] = []
        self.rulesets: dict[str, type[Ruleset[Any]]] = {}
        self.house_rules: dict[str, type[HouseRule[Any]]] = {}
        self.bots: list[type[Bot]] = []
        for plugin in with_known_hooks(list(plugins)):
            self._add(plugin)

    @classmethod
    def load(
        cls,
        plugins_dir: Path | None = None,
        modules: Iterable[Any] = (),
        archive: Archive | None = None,
    ) -> "Registry":
        """The installed plugins, then those in the folder, then any imported `modules`."""
        given = [
            load_plugin(getattr(module, "__name__", "plugin"), "given", partial(_same, module))
            for module in modules
        ]
        edition_store = EditionStore(read_folder(plugins_dir) if plugins_dir else (), archive)
        return cls([*installed_plugins(), *edition_store.newest(), *given], edition_store)

    def _add(self, plugin: Plugin) -> None:
        known: dict[str, type[Rules[Any]]] = {**self.rulesets, **self.house_rules}
        added: list[type[Rules[Any]]] = [*plugin.rulesets, *plugin.house_rules]
        for rules in added:
            if known.setdefault(rules.id, rules) is not rules:
                plugin = set_aside(plugin, f"the id {rules.id} is already taken")
                break
        self.plugins.append(plugin)
        self.rulesets |= {ruleset.id: ruleset for ruleset in plugin.rulesets}
        self.house_rules |= {rule.id: rule for rule in plugin.house_rules}
        self.bots += plugin.bots
        if plugin.edition:
            self.editions |= {rules.id: plugin.edition for rules in added}

    def house_rules_for(self, ruleset: str) -> list[type[HouseRule[Any]]]:
        rules = self.house_rules.values()
        return [rule for rule in rules if not rule.rulesets or ruleset in rule.rulesets]

    def levels_for(self, ruleset: str) -> list[str]:
        bots = [bot for bot in self.bots if not bot.rulesets or ruleset in bot.rulesets]
        levels = {level for bot in bots for level in bot.levels}
        return [level for level in LEVELS if level in levels] + sorted(levels - set(LEVELS))

    def opponents_for(self, ruleset: str) -> list[str]:
        """The levels that a person may choose to play against."""
        return list(dict.fromkeys([*self.levels_for(ruleset), EVEN]))

    def bot(self, game: Game, level: str) -> type[Bot] | None:
        """Who plays this level: the last loaded bot written for the game, else a general one.

        A general one is advised by a bot that only a house rule keeps from playing.
        """
        offered = [bot for bot in reversed(self._bots_for(game)) if level in bot.levels]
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
        _check_clashes([choice.rule for choice in chosen])
        given = read_options(options_class(cls), options or {}, cls.id)
        resolved, preview = call_plugin(
            cls, "prepare", _prepare, cls, given, seats, allowed=(SetupError,)
        )
        ids = (cls.id, *(choice.rule.id for choice in chosen))
        editions = {id: self.editions[id] for id in ids if id in self.editions}
        return _assemble(cls, resolved, seats, chosen, editions), preview

    def game(self, setup: Setup) -> Game:
        """The game that a log was written for, whether or not it could be set up today.

        Each plugin runs in its recorded edition. Where that is not to be had, any later version
        will do.
        """
        found = [self._find(pin, is_ruleset=pin is setup.ruleset) for pin in setup.pins]
        (cls, options), *rules = [
            (rules, _stored_options(rules, pin))
            for (rules, _), pin in zip(found, setup.pins, strict=True)
        ]
        editions = {rules.id: edition for rules, edition in found if edition}
        game = _assemble(cls, options, setup.seats, [Chosen(*each) for each in rules], editions)
        offered = {*self.rulesets, *self.house_rules}
        game.removed = tuple(id for id in editions if id not in offered)
        return game

    def foreign_game(self, setup: Setup) -> Game:
        """The same for a setup from a file, whose seats and rules must at least fit together."""
        cls, *rules = (self._find(pin, pin is setup.ruleset)[0] for pin in setup.pins)
        _check_fit(cls, setup.seats, rules)
        return self.game(setup)

    def newest_game(self, setup: Setup) -> Game:
        """The same rules and options in their newest editions, or `SetupError`."""
        ruleset, *rules = (Pin(pin.id, 0, pin.options) for pin in setup.pins)
        game = self.foreign_game(Setup(ruleset, setup.seats, tuple(rules)))
        _check_clashes([choice.rule for choice in game.chosen])
        return game

    def is_outdated(self, setup: Setup) -> bool:
        return any(self.editions.get(id, old) != old for id, old in setup.editions.items())

    def _find(self, pin: Pin, is_ruleset: bool) -> tuple[Any, str | None]:
        """The class to play by, and its edition."""
        if pin.edition and (plugin := self.edition_store.plugin(pin.edition)):
            for rules in plugin.rulesets if is_ruleset else plugin.house_rules:
                if rules.id == pin.id:
                    return rules, pin.edition
        available = self.rulesets if is_ruleset else self.house_rules
        return _installed(available, pin), self.editions.get(pin.id)

    def _bots_for(self, game: Game) -> list[type[Bot]]:
        """A bot must know the very classes that the table plays by, so it follows their edition."""
        ids = set(game.editions.values()) - set(self.editions.values())
        old = {each.name: each.id for each in self.edition_store.with_imports(sorted(ids))}
        if not old:
            return self.bots
        others = (plugin for plugin in self.plugins if plugin.bots and plugin.name not in old)
        plugins = [self.edition_store.rebound(plugin, old) for plugin in others]
        plugins += filter(None, map(self.edition_store.plugin, old.values()))
        return [bot for plugin in plugins for bot in plugin.bots]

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


def _prepare(cls: type[Ruleset[Any]], options: Any, seats: int) -> tuple[Any, Preview | None]:
    resolved, preview = cls.prepare(options, seats)
    return resolved, preview


def _assemble(
    cls: type[Ruleset[Any]],
    options: Any,
    seats: int,
    chosen: Sequence[Chosen],
    editions: Mapping[str, str],
) -> Game:
    def make(options: Any, seats: int, chosen: Sequence[Chosen]) -> Game:
        return Game(cls(options, seats), chosen, editions)

    return call_plugin(cls, "__init__", make, options, seats, chosen, allowed=(SetupError,))


def _stored_options(rules: Any, pin: Pin) -> Any:
    try:
        return from_plain(pin.options, options_class(rules))
    except Misfit as misfit:
        raise PluginChanged(pin.id, f"the table's options ({str(misfit)[:200]})") from misfit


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
        least = max(rule.min_seats, ruleset.min_seats)
        _check_seats(
            rule.id, seats, least, min(rule.max_seats or ruleset.max_seats, ruleset.max_seats)
        )
        if rule in rules[:index]:
            raise SetupError("house_rules", f"{rule.id} is listed twice.")


def _check_clashes(rules: Sequence[type[HouseRule[Any]]]) -> None:
    for other, rule in combinations(rules, 2):
        if other.id in rule.clashes or rule.id in other.clashes:
            raise SetupError("house_rules", f"{rule.id} cannot be played with {other.id}.")


def _check_seats(plugin: str, seats: int, least: int, most: int) -> None:
    if not least <= seats <= most:
        takes = f"{least}" if least == most else f"{least} to {most}"
        raise SetupError("seats", f"{plugin} takes {takes} seats, not {seats}.")
