"""From the `deck` option to the cards of a table."""

import json

import pytest
from attrs import asdict, evolve

from focus_icehouse.decks import BUILT_IN
from focus_icehouse.decks.catalogue import Catalogue, Facts, packaged_catalogue
from tabletop import SetupError
from tabletop.rules.registry import Setup
from tests.focus_icehouse.helpers import registry


@pytest.fixture
def prepared(ways_in):
    def prepared(deck, seats=2):
        ways_in.send(deck, seats)
        return registry().new_game("focus-icehouse", seats, {"deck": deck})

    return prepared


@pytest.mark.parametrize(
    ("name", "kind", "letters"),
    [
        ("Island", "land", "U"),
        ("Swamp", "land", "B"),
        ("Evolving Wilds", "land", ""),
        ("Wastes", "land", ""),
        ("Dryad Arbor", "land", "G"),
        ("Seat of the Synod", "artifact", ""),
        ("Esper Sentinel", "artifact", ""),
        ("Courser of Kruphix", "summon", "G"),
        ("Liliana of the Veil", "summon", "B"),
        ("Invasion of Gobakhan", "enchant", "W"),
        ("Electrolyze", "instant", "UR"),
        ("Counterspell", "interrupt", "U"),
        ("Dark Ritual", "interrupt", "B"),
        ("Ertai's Meddling", "interrupt", "U"),
    ],
)
def test_todays_cards_have_the_old_types(name, kind, letters):
    card = packaged_catalogue().find(name)
    assert (card.type, card.letters) == (kind, letters)


def test_an_exact_name_comes_before_another_spelling():
    cards = Catalogue(Facts(name, "R", "Sorcery", "", "0") for name in ("Rune", "Runé"))
    assert [cards.find(name).name for name in ("Rune", "Runé")] == ["Rune", "Runé"]


@pytest.mark.parametrize("deck", BUILT_IN)
def test_the_built_in_decks_seat_four_without_a_warning(prepared, deck):
    _, preview = prepared(deck, 4)
    assert (preview.notes, preview.warnings) == ((), ())


def test_the_preview_is_a_grid_of_colour_by_type_with_what_was_skipped(prepared):
    _, preview = prepared("12 Forest\n5 Shock\n4 Fireball\n2 Sol Ring\n1 Taiga\n\n2 Negate")
    assert preview.summary.startswith("24 cards")
    assert preview.grid == (
        ("Colour", "Land", "Summon", "Enchant", "Sorcery, Instant", "Interrupt", "Artifact"),
        ("Red", "0", "0", "0", "9", "0", "0"),
        ("Green", "12", "0", "0", "0", "0", "0"),
        ("Several", "1", "0", "0", "0", "0", "0"),
        ("Colourless", "0", "0", "0", "0", "0", "2"),
    )
    assert preview.notes[-1] == "Skipped the sideboard (2 cards): 2 “Negate”"


def test_warnings(prepared):
    _, preview = prepared("4 Forest\n26 Hill Giant")
    starts = ("There is no red land", "There is no interrupt", "One type swamps")
    assert all(text.startswith(start) for text, start in zip(preview.warnings, starts, strict=True))


@pytest.mark.parametrize(
    ("deck", "seats", "reason"),
    [
        ("23 Forest", 2, "at least 24 cards, and the deck has 23"),
        ("39 Forest", 4, "at least 40 cards"),
        ("1001 Forest", 2, "the most is 1,000"),
        ("999999999 Forest", 2, "the most is 1,000"),
        ("2 Forest\n40 Swamp", 3, "to choose a Focus from, and the deck has 2"),
        ("30 Shock", 2, "no land or artifact"),
        ("five-colors", 2, "five-colours"),
        ("", 2, "text of a deck list"),
        ("https://example.com/decks/1", 2, "A link will not do"),
    ],
)
def test_an_unplayable_deck_is_refused_with_the_reason(prepared, deck, seats, reason):
    with pytest.raises(SetupError, match=reason):
        prepared(deck, seats)


def test_the_log_holds_the_cards_and_not_the_text(prepared):
    stored = json.dumps(asdict(Setup.of(prepared("// my private note\n24 Forest")[0])))
    assert "Forest" in stored and "private" not in stored


FOREST = {"name": "Forest", "type": "land", "letters": "G", "count": 30}


@pytest.mark.parametrize(
    "options",
    [
        {"cards": []},
        {"cards": [FOREST | {"count": 10**12}]},
        {"cards": [FOREST, FOREST | {"name": "Less", "count": -5}]},
        {"cards": [FOREST | {"letters": "B"}]},
        {"cards": [FOREST | {"letters": "GQ"}]},
        {"cards": [FOREST | {"name": "\x1b[2J"}]},
        {"cards": [FOREST | {"name": "a" * 151}]},
        {"cards": [FOREST, FOREST]},
        {"deck": "30 Forest"},
    ],
)
def test_resolved_options_from_a_file_are_checked_too(prepared, options):
    setup = Setup.of(prepared("30 Forest")[0])
    assert registry().game(setup).ruleset.cards[0].count == 30
    pin = evolve(setup.ruleset, options=setup.ruleset.options | options)
    with pytest.raises(ValueError):
        registry().game(evolve(setup, ruleset=pin))
