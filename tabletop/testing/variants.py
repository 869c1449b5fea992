"""The tables that a check plays: every number of seats, and each option at its other values."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any, TypeAlias

from ..kit import put
from ..rules.errors import SetupError
from ..rules.game import Game
from ..rules.options import options_class, options_schema
from ..rules.registry import HouseRuleChoice, Registry

Options: TypeAlias = Mapping[str, Any]


def tables_to_check(
    registry: Registry,
    ruleset: str,
    seats: int | None,
    options: Options,
    house_rules: Sequence[HouseRuleChoice],
) -> tuple[list[Game], list[Game]]:
    """The games with the given options, and those with one other option changed.

    With no `seats` it tries every number. If none can be set up, it raises the first refusal.
    """
    known = registry.rulesets.get(ruleset)
    counts = range(known.min_seats, known.max_seats + 1) if known and seats is None else [seats]
    games, refusals = [], []
    for count in counts:
        try:
            games.append(registry.new_game(ruleset, count, options, house_rules)[0])
        except SetupError as refusal:
            refusals.append(refusal)
    if not games:
        raise min(refusals, key=lambda refusal: refusal.field == "seats")
    varied = []
    for change, game in zip(_table_changes(games[0], options, house_rules), cycle(games)):
        # A ruleset may refuse a value that is in range, such as a deck too small for the seats.
        with suppress(SetupError):
            varied.append(registry.new_game(ruleset, game.seats, *change)[0])
    return games, varied


def _table_changes(
    game: Game, options: Options, house_rules: Sequence[HouseRuleChoice]
) -> Iterator[tuple[Options, Sequence[HouseRuleChoice]]]:
    """One option changed at a time, but none that was given."""
    for changed in _changes(type(game.ruleset), options):
        yield changed, house_rules
    for index, (asked, chosen) in enumerate(zip(house_rules, game.chosen, strict=True)):
        given = {} if isinstance(asked, str) else asked.get("options", {})
        for changed in _changes(chosen.rule, given):
            yield options, put(house_rules, index, {"id": chosen.rule.id, "options": changed})


def _changes(plugin: type, given: Options) -> Iterator[Options]:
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
