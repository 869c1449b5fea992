"""From a question about a game to the contest that answers it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

from ...bots.general import GeneralPlayer
from ...bots.goal import changes
from ...bots.trainee import is_trained_level
from ...lab.bouts import UNTRAINED
from ...lab.contest import Contest, Goal, Variant
from ...rules.errors import SetupError
from ...rules.game import Game
from ...rules.options import options_class, options_schema, shown_options
from ...rules.registry import Registry, Setup
from ...rules.rng import Rng
from ...tables.reading import read_json
from ..learning import training_command

MAX_VARIANTS = 12
MAX_ACTIONS = 2000

Path: TypeAlias = tuple[str, str]
"""An option's owner, which is a house rule's id or "" for the ruleset, and its name."""
Learnt: TypeAlias = Callable[[Sequence[Game]], Sequence[str | None]]
"""The digest of the weights that play each game, if any."""


@frozen
class Question:
    ruleset: str
    seats: int | None
    house_rules: Sequence[str]
    """Played together."""
    compared: Sequence[str] = ()
    """Each is tried by itself, after those."""
    options: Mapping[Path, Sequence[Any]] = field(factory=dict)
    """The values to try. Every mix of them is a variant."""
    levels: Sequence[str] = ("easy",)
    games: int = 100
    seconds: float = 0.1
    seed: int = 0
    max_actions: int = MAX_ACTIONS


def swept_values(registry: Registry, owner: str, name: str, text: str) -> list[Any] | None:
    """The values in `3,5,7`; None if the text is one value, as a deck list with commas is."""
    rules = registry.rulesets.get(owner) or registry.house_rules.get(owner)
    if rules is None or "," not in text:
        return None
    schema = options_schema(options_class(rules))["properties"].get(name, {})
    pieces = [piece.strip() for piece in text.split(",")]
    if schema.get("type") == "string" or all(each in schema.get("enum", ()) for each in pieces):
        named = [*schema.get("enum", ()), *(each["value"] for each in schema.get("x-presets", ()))]
        return pieces if all(piece in named for piece in pieces) else None
    is_boolean = schema.get("type") == "boolean"
    with suppress(ValueError):
        values: list[Any] = read_json(f"[{text.lower() if is_boolean else text}]")
        return values if len(values) > 1 else None
    return None


def plan(
    registry: Registry, asked: Question, learnt: Learnt | None = None, most: int = MAX_VARIANTS
) -> Contest:
    """The contest, or `SetupError`. It has at `most` so many variants."""
    names, games, against = zip(*_variants(registry, asked, most), strict=True)
    seats = games[0].seats
    if len(asked.levels) not in (1, seats):
        raise SetupError("bots", f"Give one --bot for all {seats} seats, or one for each.")
    lineup = tuple(asked.levels) * (seats // len(asked.levels))
    bots = {level: _player(registry, games, level.removeprefix(UNTRAINED)) for level in lineup}
    digests = learnt(games) if learnt else [None] * len(games)
    variants = tuple(
        Variant(
            name,
            Setup.of(game),
            {"": shown_options(game.ruleset.options)}
            | {each.rule.id: shown_options(each.options) for each in game.chosen},
            other,
            _goal(game, list(bots.values())),
            bool(game.house_rules) and _changes_setup(game),
            tuple(level for level in bots if is_trained_level(registry, game, level)),
            digest,
            training_command(registry, game),
        )
        for name, game, other, digest in zip(names, games, against, digests, strict=True)
    )
    # Different bots play whole rotations, in which each has each seat once.
    extra = -asked.games % seats if len(bots) > 1 else 0
    return Contest(
        games[0].ruleset.name,
        games[0].seat_names,
        variants,
        lineup,
        {level: bot.name for level, bot in bots.items()},
        asked.games + extra,
        asked.seconds,
        asked.seed,
        asked.max_actions,
    )


def _variants(
    registry: Registry, asked: Question, most: int
) -> Iterator[tuple[str, Game, int | None]]:
    """House rules are compared with the plain game under the same options; that, with the first."""
    if asked.seats is None and len(asked.levels) > 1:
        asked = evolve(asked, seats=len(asked.levels))
    line_ups = [[*asked.house_rules, rule] for rule in dict.fromkeys(asked.compared)]
    line_ups = line_ups or ([list(asked.house_rules)] if asked.house_rules else [])
    count = _count(asked, [""]) * (1 + sum(_count(asked, rules) for rules in line_ups))
    if count > most:
        raise SetupError("options", f"That makes {count:,} variants. Ask for {most} at most.")
    index = 0
    for shared in _mixes(asked, [""]):
        plain_index = index
        yield *_variant(registry, asked, [], shared), 0 if index else None
        index += 1
        for rules in line_ups:
            for own in _mixes(asked, rules):
                yield *_variant(registry, asked, rules, shared | own), plain_index
                index += 1


def _count(asked: Question, owners: Sequence[str]) -> int:
    return prod(len(values) for path, values in asked.options.items() if path[0] in owners)


def _mixes(asked: Question, owners: Sequence[str]) -> Iterator[dict[Path, Any]]:
    paths = [path for path in asked.options if path[0] in owners]
    for values in product(*(asked.options[path] for path in paths)):
        yield dict(zip(paths, values, strict=True))


def _variant(
    registry: Registry, asked: Question, rules: Sequence[str], values: Mapping[Path, Any]
) -> tuple[str, Game]:
    def options_of(owner: str) -> dict[str, Any]:
        return {name: value for (whose, name), value in values.items() if whose == owner}

    chosen = [{"id": rule, "options": options_of(rule)} for rule in rules]
    game, _ = registry.new_game(asked.ruleset, asked.seats, options_of(""), chosen)
    swept = [
        f"{path[1]}={value if isinstance(value, str) else json.dumps(value):.30}"
        for path, value in values.items()
        if len(asked.options[path]) > 1
    ]
    return ", ".join([" + ".join(rules) or "plain", *swept]), game


def _player(registry: Registry, variants: Sequence[Game], level: str) -> Any:
    """The same bot plays every variant, so that a change is the rule's and not the player's."""

    def able(level: str) -> list[Any]:
        bots = filter(None, (registry.bot(game, level) for game in variants))
        return [bot for bot in bots if all(map(bot.plays, variants))]

    if not able(level):
        offer = ", ".join(filter(able, registry.levels_for(variants[0].ruleset.id)))
        raise SetupError("bots", f"No bot called {level[:60]} plays this game. Try {offer}.")
    return able(level)[0]


def _goal(game: Game, bots: Sequence[Any]) -> Goal:
    general = [bot for bot in bots if issubclass(bot, GeneralPlayer)]
    advisers = [bot.adviser for bot in general if bot.adviser]
    known = tuple(rule for adviser in advisers for rule in adviser.house_rules or ())
    if not general or not changes(game, "outcome", known=known):
        return "known"
    # With nothing to judge a position by, bots play games out, and so meet the real ending.
    has_habits = advisers or Game(game.ruleset).start(Rng(0))[0].evaluate(0) is not None
    is_told = changes(game, "evaluate", known=known) or any(
        each.rule.reverses_goal is True for each in game.chosen
    )
    return "told" if is_told or not has_habits else "untold"


def _changes_setup(game: Game) -> bool:
    real, usual = (each.start(Rng(0))[0].state for each in (game, Game(game.ruleset)))
    return bool(real != usual)
