"""A card is one word: "Q♠" from the standard deck, or one's own, as "red-7", "42" or "guard"."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import field, frozen

SUITS = {"♣": "clubs", "♦": "diamonds", "♠": "spades", "♥": "hearts"}
"""In the order of a hand, with the colours apart."""
_RANKS = {str(rank): rank for rank in range(2, 11)} | {"J": 11, "Q": 12, "K": 13, "A": 14}
_COURT = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}

STANDARD_DECK = tuple(value + sign for sign in SUITS for value in _RANKS)
"""The 52 cards from "2♣" to "A♥", in the suits ♣ ♦ ♠ ♥."""


@frozen
class Face:
    """The `title`, `text` and `picture` (a file beside the module) on a card of your own."""

    title: str
    text: str = ""
    picture: str = field(default="", kw_only=True)


def card_tuple(cards: Iterable[str]) -> tuple[str, ...]:
    if isinstance(cards, str):
        raise TypeError(f"give a list of cards, as in [{cards!r}]")
    return tuple(cards)


def is_standard(card: str) -> bool:
    return card[-1:] in SUITS and card[:-1] in _RANKS


def value_of(card: str) -> str:
    """What is printed in its corner."""
    return card[:-1] if is_standard(card) else card.rpartition("-")[2]


@lru_cache(maxsize=4096)
def suit_of(card: str) -> str:
    """A card's suit. Your own get a colour and a shape; one named for a seat's colour gets that.

    >>> suit_of("Q♠"), suit_of("red-7"), suit_of("42")
    ('spades', 'red', '')
    """
    return SUITS[card[-1]] if is_standard(card) else card.rpartition("-")[0]


@lru_cache(maxsize=4096)
def rank_of(card: str) -> int:
    """A card's number, or 0 if it has none.

    >>> rank_of("A♥"), rank_of("red-7"), rank_of("guard")
    (14, 7, 0)
    """
    value = value_of(card)
    return _RANKS[value] if is_standard(card) else int(value) if value.isdecimal() else 0


@lru_cache(maxsize=4096)
def name_of(card: str) -> str:
    """A card in words.

    >>> name_of("Q♠"), name_of("red-7")
    ('queen of spades', 'red 7')
    """
    if is_standard(card):
        return f"{_COURT.get(card[:-1], card[:-1])} of {suit_of(card)}"
    return card.replace("-", " ")


@lru_cache(maxsize=4096)
def sort_key(card: str) -> tuple[int, str, int, str]:
    standard = list(SUITS).index(card[-1]) if is_standard(card) else len(SUITS)
    return standard, suit_of(card), rank_of(card), card
