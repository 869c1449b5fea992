"""A Magic card as this game sees it: a name, a type and colours."""

from functools import cached_property
from typing import Literal, TypeAlias, get_args

from attrs import field, frozen, validators

Colour: TypeAlias = Literal["white", "blue", "red", "green"]
CardType: TypeAlias = Literal[
    "land", "summon", "enchant", "sorcery", "instant", "interrupt", "artifact"
]

COLOURS: tuple[Colour, ...] = get_args(Colour)
"""The colours of pyramids: white, blue, red and green. Cards may also be black."""
CARD_TYPES: tuple[CardType, ...] = get_args(CardType)
LETTERS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
MAX_NAME = 150


@frozen
class Card:
    """One of a deck's distinct cards, with its printed `name`.

    Its `type` is land, summon, enchant, sorcery, instant, interrupt or artifact.
    """

    name: str = field(validator=validators.matches_re(f".{{1,{MAX_NAME}}}"))
    type: CardType
    letters: str = field(validator=validators.matches_re("W?U?B?R?G?"))
    """Its colours, in the order WUBRG."""
    count: int = field(default=1, validator=validators.ge(1))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """Its own colours. Every artifact counts as colourless."""
        return () if self.type == "artifact" else tuple(LETTERS[each] for each in self.letters)

    @cached_property
    def is_wild(self) -> bool:
        return not self.colours or "black" in self.colours

    @cached_property
    def focus_colours(self) -> tuple[Colour, ...]:
        """The colours for which it can be a Focus card."""
        return tuple(colour for colour in COLOURS if colour in self.colours)

    @cached_property
    def playable_colours(self) -> tuple[Colour, ...]:
        """The pyramid colours that it may be played as: all four if it is black or colourless."""
        return COLOURS if self.is_wild else self.focus_colours

    def cancels(self, spell: "Card") -> bool:
        """Whether it can interrupt the spell, whichever colour that was played as."""
        if self.type not in ("interrupt", "artifact"):
            return False
        return self.is_wild or any(colour in spell.colours for colour in self.colours)
