"""Habits that lists pick up, and that nothing is left out or guessed in silence."""

import random
from pathlib import Path

import pytest

from focus_icehouse.decks.catalogue import packaged_catalogue
from focus_icehouse.decks.reader import read_deck
from focus_icehouse.decks.spelling import suggestions
from tabletop import Remark

pytestmark = pytest.mark.slow

DECK = {"Island": 8, "Niv-Mizzet, Parun": 1, "Pain 101": 3, "1996 World Champion": 4, "Shock": 12}
LINES = [
    *("{c} {n}", "{c} x{n}", "{c} {n}x", "{c} × {n}", "{c}: {n}", "{c} - {n}", "{c} ({n})"),
    *("{c} (x{n})", "{c} [{n}]", "{c} = {n}", "{c} *{n}", "{c}, {n}", "{c} (M21) x{n}"),
    *("{c} x{n} (M21) 159", "{c} {n} $0.25", "{n}x{c}", "{n} - {c}", "({n}) {c}", "{n}: {c}"),
    *("- {n} [[{c}]]", "* {n}x [[{c}|M21]]", "+ [[{c}]] x{n}", "> {n} {c}", "- [x] {n} {c}"),
    *("• {c} {n}", "{n} [{c}](https://example.org/a_b_c?q=1)", "**{n}** *{c}*", "{n} `{c}`"),
    *("{n} [card]{c}[/card]", "[*]{n} [c]{c}[/c]", "{i}. {n} {c}", "{i}) {c} x{n}", "{n} _{c}_"),
    *(
        "{n} {c}\t$0.25",
        "{n} {c} $1,200.00",
        "{n} {c} - 0,25 €",
        "{n} {c} 0.02 tix",
        "{n} {c} 0.25",
    ),
    *("{n} {c} ($0.25)", "{n} {c} @ £1", "{n} {c} (M21) 159 USD 3.10", "{n} {c}, $0.25"),
    *("{n}\t{c}\t$0.25\t$2.00", "{c}\t{n}\t0.25", "{n};{c};M21;0,25", '{n},"{c}",0.25'),
    *("| {n} | {c} |", "{n} {c} {{1}}{{R}}", "{n} {c}\tInstant", "{n} {c} — my favourite"),
    *("{n}\t{c} (M21) 159", "{n} {c};0,25", "{n}x\t{c}", "$0.25\t{n} {c}"),
]
LISTS = Path(__file__).with_name("lists")


@pytest.mark.parametrize("row", (LISTS / "EXPECTED.tsv").read_text().splitlines()[1:])
def test_a_saved_list_has_its_known_size(lists, row):
    name, size = row.split("\t")
    assert sum(lists.counts((LISTS / name).read_text()).values()) == int(size)


@pytest.mark.parametrize("line", LINES)
def test_every_way_to_write_a_line_gives_the_same_deck(lists, line):
    lines = [line.format(i=i, c=name, n=n) for i, (name, n) in enumerate(DECK.items(), 1)]
    assert lists.counts("\n".join(lines)) == DECK


@pytest.mark.parametrize("line", LINES)
def test_a_misspelt_name_is_refused_on_any_such_line_and_its_suggestion_mends_it(lists, line):
    deck = {"Ilsand": 8, "Shock": 12, "Opt": 2}
    text = "\n".join(line.format(i=i, c=name, n=n) for i, (name, n) in enumerate(deck.items(), 1))
    assert lists.counts(mended(text, lists.problems(text)[0])) == {
        "Island": 8,
        "Shock": 12,
        "Opt": 2,
    }


def mended(text, remark):
    lines = text.split("\n")
    first = next(iter(remark.suggestions.values()))
    lines[remark.line - 1] = lines[remark.line - 1].replace(remark.found, first, 1)
    return "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        "Count,Name\n2,Ragavan\n",
        'Count,Name\n2,"Ragavan"\n',
        '<Deck>\n<Cards Quantity="2" Name="Ragavan"/></Deck>',
        "\n\n2 Ragavan\n",
    ],
)
def test_a_suggestion_is_written_in_the_lists_own_form(lists, text):
    assert lists.counts(mended(text, lists.problems(text)[0])) == {"Ragavan, Nimble Pilferer": 2}


def test_any_card_is_read_with_its_count_on_either_side(lists):
    cards = packaged_catalogue()
    names = [rows[0].name for rows in cards.by_name.values()]
    awkward = [name for name in names if not name.replace(" ", "").isalpha()]
    chosen = random.Random(1).sample(awkward, 400)
    for line in ("3 {}", "{} x3", "- 3 [[{}]]", "3 {}\t$0.25"):
        for name in chosen:
            deck = read_deck(f"1 Wastes\n{line.format(name)}", cards)
            assert {card.name: card.count for card in deck.cards} == {"Wastes": 1, name: 3}
        assert lists.counts("\n".join(map(line.format, chosen[:50]))) == dict.fromkeys(
            chosen[:50], 3
        )


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "Sideboard Cards:",
            "Sidebaord",
            "Sidebord (3)",
            "SIDE DECK",
            "My sideboard",
            "Side-board",
        ),
        *("**Sideboard**", "## Sideboard cards", "Sideboard (up to 15)", "Sideboard vs control:"),
        *("Maybe cards", "Mabyeboard:", "--- Sideboard ---", "[b]Sideboard[/b]", "Sideboard\t3"),
        *("// Sidebaord", "Sideboard: 3 cards", "3 Sideboard Cards", "Tokens needed:"),
    ],
)
def test_the_cards_under_a_sideboards_heading_stay_out(lists, heading):
    deck = lists.read(f"Lands\n20 Forest\n{heading}\n3 Negate")
    assert [card.name for card in deck.cards] == ["Forest"]
    assert "3 “Negate”" in deck.notes[-1]


@pytest.mark.parametrize(
    "table",
    [
        "Name,Count,Maybeboard\nForest,20,false\nNegate,3,true",
        "Name;Qty;Is Sideboard\nForest;20;0\nNegate;3;1",
        "Name,Count,Maybe?\nForest,20,\nNegate,3,x",
        "Name,Count,Mainboard\nForest,20,Yes\nNegate,3,No",
        "Name,Main,Side\nForest,20,\nNegate,,3",
        "Name,Count,Sideboard\nForest,20,0\nNegate,,3",
        "Board,Qty,Name\nMain.,20,Forest\nacquire,3,Negate",
        "Section,Qty,Name\nmain,20,Forest\nfor trade,3,Negate",
        "Board,Category,Qty,Name\nmain,Ramp,20,Forest\nmain,Maybeboard,3,Negate",
        "Qty,Name\n20,Forest\n,Sideboard\n3,Negate\n23,Total",
        "| Qty | Card |\n|--:|---|\n| 20 | [[Forest]] |\n| | **Sideboard** |\n| 3 | Negate |",
        "20\tForest\tmain\n3\tNegate\tsideboard",
    ],
)
def test_a_tables_columns_keep_cards_out_of_the_main_deck(lists, table):
    assert lists.counts(table) == {"Forest": 20}
    assert "3 “Negate”" in lists.read(table).notes[-1]


@pytest.mark.parametrize(
    ("text", "size", "said"),
    [
        ("20 Forest\n\n20 Cards Total", 20, "“20 Cards Total”"),
        ("Total cards: 20\n20 Forest\nTotal price: $5.00", 20, "“Total price: $5.00”"),
        ("Forest 20\nIsland 2\nTotal 22", 22, "“Total 22”"),
        ("20 Forest\n1 Total War\nDeck size: 21", 21, "“Deck size: 21”"),
        ("20 Forest\n// 4 Shock", 20, "“// 4 Shock”"),
        ("20 Forest\n0 Shock", 20, "0 “Shock”"),
        ("20 Forest\t$0.25", 20, "“$0.25”"),
        ("20 Forest\n2 Ice", 22, "Line 2: “Ice” was read as “Fire // Ice”."),
        ("20 Forest\n2 Fire and Ice", 22, "“Fire and Ice” was read as “Fire // Ice”."),
        ("20 Forest\n2 Moonrage Brute", 22, "as “Brutal Cathar // Moonrage Brute”."),
        ("20 Forest\n2 Start", 22, "Line 2: “Start” was read as “Start // Finish”."),
        ("20 Forest\nReserves:\n2 Opt", 22, "Line 2: “Reserves:” was taken for a heading of the m"),
        ("20 Forest\nSidebaord\n2 Opt", 20, "Line 2: “Sidebaord” was taken for a heading of the s"),
        ("Burn\n20 Mountain", 20, "Line 1: “Burn” was skipped as a title."),
        ("Jund\nby Ann\n\n20 Forest", 20, "Line 2: “by Ann” was skipped as a title."),
        ("Quick wins\nShock\n20 Forest", 21, "Line 1: “Quick wins” was skipped as a title."),
        ("1. Shock\n2. Opt\n3. Forest", 3, "Line 1: “1.” and the like were taken to number"),
        ("4 Shock\nName,Count\nForest,20", 20, "“4 Shock”"),
        ("Section,Qty,Name\nRamp,20,Forest", 20, "the cards marked “Ramp” were played with."),
    ],
)
def test_whatever_is_left_out_or_guessed_is_said(lists, text, size, said):
    deck = lists.read(text)
    assert sum(card.count for card in deck.cards) == size
    assert any(said in note for note in deck.notes), deck.notes


@pytest.mark.parametrize("first", ["Ilsand", "Sera Angle", "Shokc", "Otp", "Forrest", "Sol Rign"])
def test_a_misspelt_card_on_the_first_line_is_no_title(lists, first):
    problem = lists.problems(f"{first}\n20 Forest")[0]
    assert isinstance(problem, Remark) and (problem.line, problem.found) == (1, first)


def test_a_second_card_on_a_line_is_not_dropped(lists):
    assert "more than one card" in lists.problems("20 Forest\n4 Shock\t4 Opt")[0]
    assert lists.counts("20 Forest, 1 Niv-Mizzet, Parun") == {"Forest": 20, "Niv-Mizzet, Parun": 1}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ilsand", "Island"),
        ("Sera Angle", "Serra Angel"),
        ("Ragavan", "Ragavan, Nimble Pilferer"),
        ("Ragavn", "Ragavan, Nimble Pilferer"),
        ("Snapcaster", "Snapcaster Mage"),
        ("Niv Mizzet Parun", "Niv-Mizzet, Parun"),
        ("Mountian", "Mountain"),
        ("Islands", "Island"),
        ("Plain", "Plains"),
    ],
)
def test_suggestions(typed, meant):
    assert suggestions(typed, packaged_catalogue())[0] == meant


def test_nothing_is_suggested_for_a_name_like_none():
    assert suggestions("Qqqzzzxxx", packaged_catalogue()) == []


def test_the_real_card_is_in_the_table_and_not_its_playtest_namesake():
    poison, herring = map(packaged_catalogue().find, ("Pick Your Poison", "Red Herring"))
    assert (poison.type, poison.letters, herring.type) == ("sorcery", "G", "artifact")
