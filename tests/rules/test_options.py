from typing import Literal

import pytest
from attrs import frozen

from tabletop import SetupError, option
from tabletop.rules.options import options_schema, read_options, shown_options


@frozen
class Options:
    size: int = option(5, "Size", help="Squares a side.", minimum=3, maximum=9, presets={9: "Big"})
    wrap_round: bool = False
    pace: Literal["slow", "fast"] = "slow"
    deck: str = option("", document=True)
    cards: tuple[str, ...] = option((), resolved=True)


def test_the_schema_holds_what_the_form_needs_and_no_resolved_field():
    assert options_schema(Options) == {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "size": {
                "type": "integer",
                "title": "Size",
                "description": "Squares a side.",
                "default": 5,
                "minimum": 3,
                "maximum": 9,
                "x-presets": [{"value": 9, "label": "Big"}],
            },
            "wrap_round": {"type": "boolean", "title": "Wrap round", "default": False},
            "pace": {"enum": ["fast", "slow"], "title": "Pace", "default": "slow"},
            "deck": {"type": "string", "title": "Deck", "default": "", "x-document": True},
        },
    }


@pytest.mark.parametrize("size", [3, 9])
def test_defaults_are_filled_in_and_bounds_are_allowed(size):
    shown = shown_options(read_options(Options, {"size": size}, "game"))
    assert shown == {"size": size, "wrap_round": False, "pace": "slow", "deck": ""}


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"size": 2}, "size", "at least 3"),
        ({"size": 10}, "size", "at most 9"),
        ({"size": "5"}, "size", "must be a whole number"),
        ({"pace": "mad"}, "pace", "must be one of slow, fast"),
        ({"sise": 5}, "options", "Its options are size, wrap_round, pace, deck."),
        ({"cards": ["ace"]}, "options", "no option called cards"),
    ],
)
def test_a_refusal_names_its_field(given, field, words):
    with pytest.raises(SetupError, match=words) as raised:
        read_options(Options, given, "game")
    assert raised.value.field == field
