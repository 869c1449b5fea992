"""The games on offer."""

from typing import Any

from attrs import frozen

from ...rules.loading import summary
from ...rules.options import options_class, options_schema
from ...rules.registry import Registry
from ...rules.ruleset import Rules


@frozen
class OfferedRules:
    id: str
    name: str
    summary: str
    version: int
    options: dict[str, Any]


@frozen
class OfferedHouseRule(OfferedRules):
    clashes: tuple[str, ...]


@frozen
class SeatRange:
    min: int
    max: int


@frozen
class OfferedRuleset(OfferedRules):
    seats: SeatRange
    house_rules: list[OfferedHouseRule]
    bots: list[str]


def rulesets(registry: Registry) -> list[OfferedRuleset]:
    return [
        OfferedRuleset(
            *_common_fields(ruleset),
            SeatRange(ruleset.min_seats, ruleset.max_seats),
            [
                OfferedHouseRule(*_common_fields(rule), rule.clashes)
                for rule in registry.house_rules_for(ruleset.id)
            ],
            registry.opponents_for(ruleset.id),
        )
        for ruleset in registry.rulesets.values()
    ]


def _common_fields(rules: type[Rules[Any]]) -> tuple[str, str, str, int, dict[str, Any]]:
    schema = options_schema(options_class(rules))
    return rules.id, rules.name, summary(rules), rules.version, schema
