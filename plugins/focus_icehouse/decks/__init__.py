"""Turning the `deck` option into cards."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from tabletop import Preview, SetupError

from ..cards import Card
from .catalogue import catalogue, packaged_catalogue
from .reader import read_deck
from .review import faults, preview

BUILT_IN = {
    "five-colours": "Five colours",
    "fire-and-ice": "Fire and ice (two colours)",
    "wild-magic": "Wild magic (many wild cards)",
}
OWN_LIST = "own list"
"""What a table's options show in place of the text of a deck list."""


def resolve(deck: str, seats: int) -> tuple[str, tuple[Card, ...], Preview]:
    """The name to show, the cards and a preview, for a built-in deck's id or a list's text."""
    name = deck.strip().lower()
    if name in BUILT_IN:
        text = (Path(__file__).with_name("built_in") / f"{name}.txt").read_text(encoding="utf-8")
        # The built-in decks stay the same, whatever table of cards the host has made since.
        read = evolve(read_deck(text, packaged_catalogue()), notes=())
    elif len(name.split(maxsplit=1)) < 2:
        offer = f"Name a built-in deck ({', '.join(BUILT_IN)}), or give the text of a deck list."
        link = " A link will not do: export the deck from that site." if "://" in name else ""
        raise SetupError("deck", offer + link)
    else:
        name, read = OWN_LIST, read_deck(deck, catalogue())
    if found := faults(read.cards, seats):
        raise SetupError("deck", *found, *read.notes)
    return name, read.cards, preview(read.cards, read.notes)


def check(name: str, cards: Sequence[Card], seats: int) -> None:
    """Refuse a resolved deck that this many wizards cannot play with."""
    if name not in (*BUILT_IN, OWN_LIST):
        raise SetupError("deck", f"A resolved deck is a built-in one or “{OWN_LIST}”.")
    if found := faults(cards, seats):
        raise SetupError("deck", *found)
