"""Pyramids, and what each type of card can do to them."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias, cast

from attrs import frozen

from .cards import Card, CardType, Colour

SMALL, MEDIUM, LARGE = 1, 2, 3
SIZE_NAMES = {SMALL: "small", MEDIUM: "medium", LARGE: "large"}

Effect: TypeAlias = Literal["create", "grow", "reduce", "destroy", "alter", "move", "nothing"]
"""Only a house rule moves a pyramid to another wizard, or plays a card that changes none."""


@frozen(order=True)
class Pyramid:
    """It has a seat as its `owner`, a `colour`, and a `size` from 1 (small) to 3 (large)."""

    owner: int
    colour: Colour
    size: int

    @property
    def text(self) -> str:
        """Its pick, such as `0-red-2`."""
        return f"{self.owner}-{self.colour}-{self.size}"

    @property
    def words(self) -> str:
        return f"{SIZE_NAMES[self.size]} {self.colour} pyramid"

    @classmethod
    def parse(cls, text: str) -> "Pyramid | None":
        if text == "none":
            return None
        owner, colour, size = text.split("-")
        return cls(int(owner), cast(Colour, colour), int(size))

    def resized(self, steps: int) -> "Pyramid | None":
        size = self.size + steps
        return Pyramid(self.owner, self.colour, size) if size >= SMALL else None


@frozen
class Play:
    """A `card` played as `type`, which takes away the pyramid `before` and puts down `after`.

    Either or both may be None. Only an artifact is played as another type than its own. A land
    takes effect at once, and any other play may be interrupted. `text` is its action's.

    >>> Play.parse("play 7 land 0-red-1 0-red-2").effect
    'grow'
    """

    card: int
    type: CardType
    before: Pyramid | None
    after: Pyramid | None

    @property
    def text(self) -> str:
        before = self.before.text if self.before else "none"
        return f"play {self.card} {self.type} {before} {self.after.text if self.after else 'none'}"

    @classmethod
    def parse(cls, action: str) -> "Play | None":
        """The play that an action's text stands for; None for any other kind of action."""
        match action.split():
            case ["play", card, kind, before, after]:
                pyramids = Pyramid.parse(before), Pyramid.parse(after)
                return cls(int(card), cast(CardType, kind), *pyramids)
        return None

    @property
    def target(self) -> Pyramid:
        """The pyramid that it is aimed at, or that it creates."""
        return cast(Pyramid, self.before or self.after)

    @property
    def effect(self) -> Effect:
        """One of create, grow, reduce, destroy, alter (colour), move (owner) and nothing."""
        if self.before == self.after:
            return "nothing"
        if self.before is None:
            return "create"
        if self.after is None:
            return "destroy"
        if self.after.owner != self.before.owner:
            return "move"
        if self.after.colour != self.before.colour:
            return "alter"
        return "grow" if self.after.size > self.before.size else "reduce"


def creations(number: int, card: Card, seat: int) -> list[Play]:
    """The new pyramids that the card can give its caster."""
    if card.type not in ("land", "artifact"):
        return []
    return [Play(number, "land", None, Pyramid(seat, c, SMALL)) for c in card.playable_colours]


def plays_on(target: Pyramid, number: int, card: Card, summons_destroy: bool) -> list[Play]:
    """The ways in which the card can change the pyramid."""
    types: Iterable[CardType] = (card.type,)
    if card.type == "artifact":
        types = ("land", "summon", "sorcery", "enchant")
    # Whether an artifact reduces as a Summon or as a Sorcery, the same cards cancel it.
    distinct: dict[tuple[bool, Pyramid | None], Play] = {}
    for kind in types:
        for after in _results(kind, card.playable_colours, target, summons_destroy):
            distinct.setdefault((kind == "land", after), Play(number, kind, target, after))
    return list(distinct.values())


def _results(
    kind: CardType, colours: tuple[Colour, ...], target: Pyramid, summons_destroy: bool
) -> Iterator[Pyramid | None]:
    if kind == "summon":
        if colours != (target.colour,):
            yield None if summons_destroy else target.resized(-1)
    elif kind == "enchant":
        yield from (Pyramid(target.owner, c, target.size) for c in colours if c != target.colour)
    elif kind != "interrupt" and target.colour in colours:
        if target.size < LARGE:
            yield target.resized(+1)
        if kind != "land":
            yield target.resized(-1)
