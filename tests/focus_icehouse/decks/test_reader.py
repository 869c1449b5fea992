import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from focus_icehouse.decks import listing
from focus_icehouse.decks.catalogue import packaged_catalogue
from focus_icehouse.decks.reader import read_deck
from tabletop import SetupError
from tabletop.service.text import decode_text

DECK = {"Forest": 20, "Lim-Dûl's Vault": 1, "Fire // Ice": 2, "Niv-Mizzet, Parun": 1}
PLAIN = "20 Forest\n1 Lim-Dûl's Vault\n2 Fire // Ice\n1 Niv-Mizzet, Parun\n"
FORMS = {
    "typed": "Lands (20)\n20x Forest\n\nSpells (4)\nLim-Dul’s Vault\nFire/Ice x2\n"
    "1 x Niv-Mizzet, Parun\n\nSideboard (3)\n3 Negate",
    "mtgo": PLAIN + "\n3 Negate\n",
    "titled": "My best deck\n\n" + PLAIN + "\n3 Negate\n",
    "fenced": f"```\n{PLAIN}\n3 Negate\n```",
    "commented": f"// 24 Maindeck\n{PLAIN}//Sideboard\n3 Negate",
    "arena": "About\nName Vault\n\nCommander\n1 Niv-Mizzet, Parun (GRN) 192\n\nDeck\n"
    "20 Forest (XLN) 277\n1 Lim-Dûl's Vault (ALL) 6p\n2 Fire /// Ice (MH2) 290\n\n3 Negate",
    "moxfield": "1 Niv-Mizzet, Parun (PLST) GRN-192 *F* #!Draw\n20 Forest (SLD) 820★ *E*\n"
    "1 Lim-Dûl's Vault (ALL) 107\n2 Fire // Ice (MH2) 290\n\nSIDEBOARD:\n3 Negate (M20) 69",
    "archidekt": "1x Niv-Mizzet, Parun (grn) 192 [Commander{top}]\n20x Forest (xln) 28 [Land]\n"
    "3x Negate (m20) 69 [Cuts{noDeck}{noPrice},Instant] ^Have,#37d67a^\n"
    "1x Lim-Dûl's Vault (all) 107 *F* [Draw] ^Buy^\n2x Fire // Ice (mh2) 290 [Removal]",
    "categories": "Ramp (20)\n20 Forest\n\nMaybeboard\n3 Negate\n\nTricks:\n2 Fire\n"
    "1 Lim-Dûl's Vault\n1 Niv-Mizzet, Parun",
    "workstation": "// NAME : Vault\n    20 [UNH] Forest (1)\n    1 [] Lim-Dûl's Vault\n\n"
    "    2 [AP] Fire/Ice\n    1 [GRN] Niv-Mizzet, Parun\nSB:  3 [M20] Negate",
    "xmage": "NAME:Vault\n20 [SOI:295] Forest\n1 [ALL:107] Lim-Dul's Vault\n2 [APC:128] Fire // Ice"
    "\n1 [GRN:192] Niv-Mizzet, Parun\nSB: 3 [M20:69] Negate\nLAYOUT MAIN:(1,1)(NONE,false,50)|()",
    "forge": "[metadata]\nName=Vault\nCredits=4\n[Commander]\n1 Niv-Mizzet, Parun|GRN"
    "\n[Main]\n20 Forest|KTK|2\n1 Lim-Dûl's Vault+|ALL\n2 Fire // Ice|APC\n[Sideboard]\n3 Negate",
    "dek": '<?xml version="1.0" encoding="utf-8"?>\n<Deck>\n'
    + "".join(f'<Cards Quantity="{n}" Sideboard="false" Name="{c}"/>\n' for c, n in DECK.items())
    + '<Cards Quantity="3" Sideboard="true" Name="Negate"/></Deck>',
    "cod": '\n<cockatrice_deck><zone name="side"><card number="3" name="Negate"/></zone>'
    + '<zone name="main">'
    + "".join(f'<card number="{n}" name="{c}"/>' for c, n in DECK.items())
    + "</zone></cockatrice_deck>",
    "o8d": '<deck><section name="Main">'
    + "".join(f'<card qty="{n}" id="0">{c}</card>' for c, n in DECK.items())
    + '</section><section name="Sideboard"><card qty="3">Negate</card></section></deck>',
    "shop": "Title,Edition,Quantity\nNegate (TM20),M20,3\n"
    + "".join(f'"{c} (Borderless) - Foil",Core,{n}\n' for c, n in DECK.items()),
    "csv": '"Count","Tradelist Count","Name","Edition"\n3,1,Negate,tm20\n'
    + "".join(f'"{n}","9","{c}","m21"\n' for c, n in DECK.items()),
    "spreadsheet": "My deck;;\n;;\nName;Board;Quantity\nNegate;side;3\n;;\n"
    + "".join(f"{c};main;{n},0\n" for c, n in DECK.items()),
    "cells, name first": "".join(f"{c}\t{n}\t\n" for c, n in DECK.items()) + "\nNegate\t3",
    "tabs": "Quantity\tCard Name\tSideboarded\n3\tNegate\tYes\n"
    + "".join(f"{n}\t{c}\tNo\n" for c, n in DECK.items()),
    "no headings": "".join(f'{n};"{c}";;\n' for c, n in DECK.items()) + ";;\n3;Negate",
    "one line": PLAIN.replace("\n", "; ") + "Sideboard; 3 Negate",
}
SAVED = {
    "as it is": lambda text: text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "windows-1252": lambda text: text.encode("cp1252", "replace"),
    "lower case": lambda text: text.lower().encode(),
}


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr(listing, "MAX_SECONDS", 600)


@pytest.mark.slow
@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_deck_and_says_what_it_skipped(lists, form, saved):
    text = decode_text(SAVED[saved](FORMS[form]))
    deck = lists.read(text, SAVED[saved](FORMS[form]))
    assert {card.name: card.count for card in deck.cards} == DECK
    assert "(3 cards): 3 “negate”" in deck.notes[-1].lower()


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("20 Forest\n\n15 Island", 20),
        ("20 Forest\n\n16 Island", 36),
        ("\n\n20 Forest\n\n\n5 Island\n\n", 20),
        ("20 Forest\n\n5 Island\n\n5 Swamp", 30),
        ("Lands\n20 Forest\n\n5 Island", 25),
        ("// Lands\n20 Forest\n\n5 Island", 25),
        ("20 Forest\n\n5 Island\nSideboard\n2 Negate", 25),
        ("Companion\n1 Negate\n\n20 Forest\n\n1 Negate", 20),
        ("20 Forest\nSideboard\nCreatures (1)\n1 Hill Giant\nSpells (2)\n2 Negate", 20),
        ("Main Deck - 20 cards\n20 Forest\nSideboard 2\n2 Negate", 20),
        ("Commander: Niv-Mizzet, Parun\n20 Forest\nSideboard: 2 Negate", 21),
        ("About\nName Woods\n20 Forest", 20),
        ("Name\nForest\nForest", 2),
        ("Title: Woods, mine\n20 Forest", 20),
        ("Name,Set Name,Qty\nForest,Core,20\nClue,Core Tokens,1", 20),
        ("24 LANDS\n24 Forest\n2 INSTANTS and SORC.\n2 Negate", 26),
        ("20 Forest\n0 Island\n2 Soldier Token\n1 Clue (TMH2) 14\nTokens\n1 Treasure", 20),
    ],
)
def test_what_belongs_to_the_main_deck(lists, text, size):
    assert sum(lists.counts(text).values()) == size


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("1 Ætherling", "Aetherling"),
        ("1 Delver of Secrets", "Delver of Secrets // Insectile Aberration"),
        ("1996 World Champion", "1996 World Champion"),
        ("1 Hazmat Suit (Used) (UST) 57", "Hazmat Suit (Used)"),
        ("1 Erase (KTK) 9", "Erase"),
        ("1 Summon: Choco/Mog", "Summon: Choco/Mog"),
        ("1 X, Mystery Racer (ABC) 1", "X, Mystery Racer"),
        ("1\u00a0Forest\u200b // the only land", "Forest"),
    ],
)
def test_awkward_names(lists, line, name):
    assert lists.counts(line) == {name: 1}


def test_a_card_can_be_described_in_place(lists):
    (land, summon) = lists.read("4 My Card {red summon}\n2 Bog (old) {Black, Green Land}").cards
    assert (summon.name, summon.type, summon.letters, summon.count) == ("My Card", "summon", "R", 4)
    assert (land.name, land.type, land.letters) == ("Bog (old)", "land", "BG")


def test_every_faulty_line_is_reported_at_once(lists):
    text = (
        "4 Forrest\n4 Island\n\n20 Ox {purple summon}\n1 Ox {red land}\n1 Ox {blue land}\nFork (4)"
    )
    assert [problem[:44] for problem in lists.problems(text)] == [
        "Line 1: there is no card called “Forrest”. D",
        "Line 4: a description is any colours and one",
        "Line 6: “Ox” is described in two ways.",
        "Line 7: “Fork (4)” could be a heading or a c",
        "To use a card that is not known, say what it",
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("4 Kightning Bolt", "Line 1: there is no card called “Kightning Bolt”. Did you mean “Lig"),
        ("Lightning Blot\n20 Forest", "Line 1: there is no card called “Lightning Blot”. Did you"),
        ("-4 Forest\n20 Island", "Line 1: there is no card called “-4 Forest”."),
        (
            "1 Bad\x1b[31m {red land}" + "\n1 Opt" * 30,
            "Line 1: a name must be 1 to 150 printable characters.",
        ),
        ("1 Forest\n1 " + "a" * 600, "Line 2: it is over 500 characters long."),
        ("Count,Name\n1,Forest\n-2,Island", "Line 3: the count must be a whole number, not “-2”."),
        ("Count,Name\n1,Niv-Mizzet, Parun", "Line 2: it has more cells than there are headings."),
        ("Count,Edition\n1,m21", "Line 1: these headings have no Name"),
        ('\n<Deck>\n<Cards Quantity="1" Name="Zzzz"/></Deck>', "Line 3: there is no card called"),
        ("<Deck>\n<Cards", "Line 2: the XML is damaged"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "Line 1: a deck file may not have a DOCTYPE."),
        ("Sideboard\n4 Negate", "The list has no cards in its main deck."),
        pytest.param("1 Opt" + "\n" * 50_001, "The list has more than 50,000", id="blank"),
        pytest.param("1 Opt;" * 10_001, "The list has more than 10,000", id="one line"),
        ('<deck><card qty="1">Zzzz</card></deck>', "Line 1: there is no card called “Zzzz”"),
        ("Count,Name\n1,Zzzz (M21)", "Line 2: there is no card called “Zzzz (M21)”"),
        pytest.param("é" * 500_001, "The list is larger than 1 MB.", id="large"),
        pytest.param("Count,Name\n" + "1,a\n" * 10_001, "The list has more than 10,000", id="long"),
    ],
)
def test_a_fault_names_its_line_and_cause(lists, text, problem, unhurried):
    assert lists.problems(text)[0].startswith(problem)


@pytest.mark.slow
def test_of_thousands_of_unknown_names_all_are_listed_and_the_first_get_suggestions(
    lists, unhurried
):
    found = lists.problems("".join(f"1 Lightning Bolt {number}\n" for number in range(3000)))
    assert sum(problem.startswith("Line ") for problem in found) == 3000
    assert sum("Did you mean" in problem for problem in found) == 20


@pytest.mark.parametrize("form", FORMS)
def test_reading_stops_with_a_refusal_once_its_time_is_up(lists, form, monkeypatch):
    monkeypatch.setattr(listing, "MAX_SECONDS", -1)
    (problem,) = lists.problems(FORMS[form])
    assert "too long to read to its end" in problem


PIECES = [*'\n\r\t\x00\ud800 ,;"|<>[]{}()/#*:4x²', "Forest", "Count", "Name", "SB:", "red land"]


@pytest.mark.slow
@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.sampled_from(["", *FORMS.values()]), st.lists(st.sampled_from(PIECES)), st.integers(0, 300)
)
def test_a_damaged_list_is_read_or_refused_in_printable_words(form, pieces, place):
    try:
        deck = read_deck(form[:place] + "".join(pieces) + form[place:], packaged_catalogue())
        said = [*deck.notes, *(card.name for card in deck.cards)]
    except SetupError as refusal:
        said = refusal.problems
    assert said and all(line.isprintable() for line in said)
