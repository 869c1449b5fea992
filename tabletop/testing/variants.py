"""The tables that a check plays: every number of seats, and each option at its other values."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..rules.errors import SetupError
from ..rules.game import Game
from ..rules.options import options_class, options_schema
from ..rules.registry import HouseRuleChoice, Registry


def for_each_seat_count(
    registry: Registry,
    ruleset: str,
    options: Mapping[str, Any],
    house_rules: Sequence[HouseRuleChoice],
) -> list[Game]:
    """A game for every number of seats that can be set up. If none can, the first refusal."""
    known = registry.rulesets.get(ruleset)
    games, refusals = [], []
    for seats in range(known.min_seats, known.max_seats + 1) if known else [0]:
        try:
            games.append(registry.new_game(ruleset, seats, options, house_rules)[0])
        except SetupError as refusal:
            refusals.append(refusal)
    if not games:
        raise min(refusals, key=lambda refusal: refusal.field == "seats")
    return games


def with_other_options(
    registry: Registry,
    games: Sequence[Game],
    options: Mapping[str, Any],
    house_rules: Sequence[HouseRuleChoice],
) -> Iterator[Game]:
    """One option changed at a time, but none that was given; the seat counts take turns."""
    ruleset = type(games[0].ruleset)
    rules: list[Mapping[str, Any]] = [
        {"id": rule} if isinstance(rule, str) else rule for rule in house_rules
    ]
    changes = [(changed, rules) for changed in _changes(ruleset, options)]
    for index, rule in enumerate(rules):
        changes += [
            (options, [*rules[:index], {**rule, "options": changed}, *rules[index + 1 :]])
            for changed in _changes(registry.house_rules[rule["id"]], rule.get("options", {}))
        ]
    for index, change in enumerate(changes):
        # A ruleset may refuse a value that is in range, such as a deck too small for the seats.
        with suppress(SetupError):
            yield registry.new_game(ruleset.id, games[index % len(games)].seats, *change)[0]


def _changes(plugin: type, given: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    for name, schema in options_schema(options_class(plugin))["properties"].items():
        values = [
            *([True, False] if schema.get("type") == "boolean" else []),
            *schema.get("enum", []),
            *(preset["value"] for preset in schema.get("x-presets", [])),
            *(schema[bound] for bound in ("minimum", "maximum") if bound in schema),
        ]
        if name not in given:
            others = (value for value in dict.fromkeys(values) if value != schema["default"])
            yield from ({**given, name: value} for value in others)
