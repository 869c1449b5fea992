"""From a question about a game to the contest that answers it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

from tabletop import Game, Rng, SetupError
from tabletop.extend import Field, Registry, Setup, Training

from .balance import MOST_ROUNDS
from .bots import bot_for_all, knowledge_of_goal
from .contest import UNTRAINED, Contest, Variant, digest_of
from .report import option_text
from .values import MOST_VALUES

MAX_VARIANTS = 12
MAX_ACTIONS = 2000
GAMES = 100
SEARCH_CPU_MINUTES = 10

Path: TypeAlias = tuple[str, str]
"""An option's owner, which is a house rule's id or "" for the ruleset, and its name."""
Learnt: TypeAlias = Callable[[Training], bytes | None]
"""Gives the weights that play a variant, if any."""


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
    games: int | None = None
    seconds: float = 0.1
    seed: int = 0
    max_actions: int = MAX_ACTIONS
    cpu_minutes: float | None = None
    is_search: bool = False
    """Whether to seek the fairest value of the one option that has several."""


def plan(registry: Registry, asked: Question, learnt: Learnt, most: int = MAX_VARIANTS) -> Contest:
    """The contest, or `SetupError`. Unless it is a search, it has at `most` so many variants."""
    if asked.seats is None and len(asked.levels) > 1:
        asked = evolve(asked, seats=len(asked.levels))
    found = _values(registry, asked) if asked.is_search else _variants(registry, asked, most)
    names, games, against = zip(*found, strict=True)
    seats = games[0].seats
    if len(asked.levels) not in (1, seats):
        raise SetupError("bots", f"Give one --bot for all {seats} seats, or one for each.")
    if asked.is_search and (seats < 2 or len(set(asked.levels)) > 1):
        raise SetupError("bots", "To find the fairest value, two or more equal bots must play.")
    levels = {level: level.removeprefix(UNTRAINED) for level in asked.levels}
    bots = {level: bot_for_all(registry, games, level) for level in levels.values()}
    variants = []
    for name, game, other in zip(names, games, against, strict=True):
        weights = learnt(training := Training(Setup.of(game)))
        variant = Variant(
            name,
            training.setup,
            _options(game),
            other,
            knowledge_of_goal(registry, game, bots),
            bool(game.house_rules) and _changes_setup(game),
            tuple(level for level in training.levels(registry) if level in levels),
            digest_of(weights) if weights else None,
            training.command(registry),
            min(map(len, game.partnerships)),
        )
        variants.append(variant)
    rounds = asked.games or (MOST_ROUNDS if asked.is_search else GAMES)
    return Contest(
        games[0].ruleset.name,
        games[0].seat_names,
        tuple(variants),
        tuple(asked.levels) * (seats // len(asked.levels)),
        {label: bots[level].name for label, level in levels.items()},
        # Different bots play whole rotations, in which each has each seat once.
        rounds + (-rounds % seats if len(levels) > 1 else 0),
        asked.seconds,
        asked.seed,
        asked.max_actions,
        asked.cpu_minutes or (SEARCH_CPU_MINUTES if asked.is_search else None),
        asked.is_search,
    )


def _values(registry: Registry, asked: Question) -> Iterator[tuple[str, Game, None]]:
    """A search's variants, in the order of their values, with all the house rules in each."""
    rules = [*asked.house_rules, *asked.compared]
    # A misspelt option must be refused as that, and not as too few values.
    _variant(registry, asked, rules, next(_mixes(asked, ["", *rules])))
    swept = [path for path, values in asked.options.items() if len(values) > 1]
    if len(swept) != 1 or len(asked.options[swept[0]]) > MOST_VALUES:
        advice = "give several values, such as 0..20, for just one option"
        raise SetupError("options", f"To find the fairest value, {advice}.")
    mixes = list(_mixes(asked, ["", *rules]))
    with suppress(TypeError):
        mixes = sorted(mixes, key=lambda mix: mix[swept[0]])
    for mix in mixes:
        name, game = _variant(registry, asked, rules, mix)
        yield name.removeprefix("plain, "), game, None


def _variants(
    registry: Registry, asked: Question, most: int
) -> Iterator[tuple[str, Game, int | None]]:
    """House rules are compared with the plain game under the same options; that, with the first."""
    rule_sets = [[*asked.house_rules, rule] for rule in dict.fromkeys(asked.compared)]
    rule_sets = rule_sets or ([list(asked.house_rules)] if asked.house_rules else [])
    count = _count(asked, [""]) * (1 + sum(_count(asked, rules) for rules in rule_sets))
    if count > most:
        raise SetupError("options", f"That makes {count:,} variants. Ask for {most} at most.")
    index = 0
    for shared in _mixes(asked, [""]):
        plain_index = index
        yield *_variant(registry, asked, [], shared), 0 if index else None
        index += 1
        for rules in rule_sets:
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
        f"{path[1]}={option_text(value):.30}"
        for path, value in values.items()
        if len(asked.options[path]) > 1
    ]
    return ", ".join([" + ".join(rules) or "plain", *swept]), game


def _options(game: Game) -> dict[str, dict[str, Any]]:
    classes = [type(game.ruleset), *(each.rule for each in game.chosen)]
    return {
        owner: {each.option: pin.options[each.option] for each in Field.of(rules)}
        for owner, rules, pin in zip(
            ["", *game.house_rules], classes, Setup.of(game).pins, strict=True
        )
    }


def _changes_setup(game: Game) -> bool:
    real, usual = (each.start(Rng(0))[0].state for each in (game, game.plain))
    return bool(real != usual)
