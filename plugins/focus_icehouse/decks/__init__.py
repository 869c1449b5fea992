"""Turning the `deck` option into cards."""

from collections.abc import Sequence
from pathlib import Path

from tabletop import Preview, SetupError

from ..cards import Card
from .catalogue import catalogue
from .review import faults, preview

BUILT_IN = {
    "five-colours": "Five colours",
    "fire-and-ice": "Fire and ice (two colours)",
    "wild-magic": "Wild magic (many wild cards)",
}
OWN_LIST = "own list"
"""What a table's options show in place of the text of a deck list."""


def resolve(deck: str, seats: int) -> tuple[str, tuple[Card, ...], Preview]:
    from attrs import evolve

    if deck not in BUILT_IN:
        raise SetupError("deck", "Pick a built-in deck.")
    text = (Path(__file__).parent / "built_in" / f"{deck}.txt").read_text(encoding="utf-8")
    lines = [line.split(" ", 1) for line in text.splitlines() if line[:1].isdigit()]
    cards = tuple(evolve(catalogue().find(name), count=int(count)) for count, name in lines)
    return deck, cards, preview(cards, ())


def check(name: str, cards: Sequence[Card], seats: int) -> None:
    """Refuse a resolved deck that this many wizards cannot play with."""
    if name not in (*BUILT_IN, OWN_LIST):
        raise SetupError("deck", f"A resolved deck is a built-in one or “{OWN_LIST}”.")
    if found := faults(cards, seats):
        raise SetupError("deck", *found)
