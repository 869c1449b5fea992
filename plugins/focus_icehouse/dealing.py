"""Taking random cards from a deck that has no order."""

from collections.abc import Iterator, Sequence

from tabletop import Event, Rng

from .cards import Card
from .events import Drew, Reshuffled
from .state import PyramidBoard

HAND = 8


def take(pile: list[int], count: int, rng: Rng) -> list[int]:
    """Remove `count` random cards from the pile."""
    return [pile.pop(rng.below(len(pile))) for _ in range(count)]


def deal(deck: Sequence[int], cards: Sequence[Card], seats: int, rng: Rng) -> list[list[int]]:
    """A hand for each seat, with something in it that can be a Focus card."""

    def has_focus(pile: list[int]) -> bool:
        return any(cards[card].focus_colours for card in pile)

    while True:
        pile = list(deck)
        hands = [take(pile, HAND, rng) for _ in range(seats)]
        for hand in hands:
            if not has_focus(hand) and not has_focus(pile):
                break
            while not has_focus(hand):
                pile += hand
                hand[:] = take(pile, HAND, rng)
        else:
            return hands


def draws(state: PyramidBoard, seat: int, rng: Rng) -> Iterator[Event]:
    """The seat's card for the turn, and one more for each interrupt since its last."""
    pile, discards = list(state.deck), list(state.discards)
    for _ in range(1 + state.wizards[seat].extra_draws):
        if not pile:
            if not discards:  # A house rule has put every card in a hand.
                return
            pile, discards = discards, []
            yield Reshuffled()
        yield Drew(seat, *take(pile, 1, rng))
