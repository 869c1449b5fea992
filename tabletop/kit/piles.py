"""The two places where a state keeps secrets. Each says who may see it."""

from collections.abc import Iterable, Iterator

from attrs import Factory, evolve, field, frozen

from .cards import card_tuple, sort_key


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seats)


@frozen
class Pile:
    """A hand, a draw pile or a discard pile. It has a length, can be looped over, and answers `in`.

    Its `cards` are seen by its `owner`, or by the seats in `seen_by`, or by all if it is `face_up`.
    Only a face-up pile keeps its order, with the top card last. `plus` and `minus` give a new pile.

    >>> Pile(["Q♠", "2♣"], owner=0).plus("3♣").minus("Q♠").cards
    ('2♣', '3♣')
    """

    cards: tuple[str, ...] = field(default=(), converter=card_tuple)
    owner: int | None = field(default=None, kw_only=True)
    face_up: bool = field(default=False, kw_only=True)
    seen_by: tuple[int, ...] = field(
        default=Factory(lambda self: () if self.owner is None else (self.owner,), takes_self=True),
        kw_only=True,
        converter=_seats,
    )
    hidden: int = field(default=0, kw_only=True)
    """In a state from `state_in`: how many cards the viewer cannot see, and so `cards` lacks."""

    def __attrs_post_init__(self) -> None:
        if not self.face_up:
            object.__setattr__(self, "cards", tuple(sorted(self.cards, key=sort_key)))

    @classmethod
    def hands(cls, dealt: Iterable[Iterable[str]]) -> tuple["Pile", ...]:
        """A pile for each seat, which only that seat sees."""
        return tuple([cls(cards, owner=seat) for seat, cards in enumerate(dealt)])

    def plus(self, *cards: str) -> "Pile":
        return evolve(self, cards=self.cards + cards)

    def minus(self, *cards: str) -> "Pile":
        left = list(self.cards)
        for card in cards:
            left.remove(card)
        return evolve(self, cards=left)

    def __len__(self) -> int:
        return len(self.cards) + self.hidden

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __contains__(self, card: object) -> bool:
        return card in self.cards


@frozen
class Secret:
    """A whole number that only its `owner` sees, such as a sealed bid or a die under a cup.

    To the others its `value` is None. A bot guesses from `minimum` to `maximum`, which are public.
    """

    value: int | None
    minimum: int
    maximum: int
    owner: int | None = field(default=None, kw_only=True)
