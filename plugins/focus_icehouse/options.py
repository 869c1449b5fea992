"""What a host may choose for a table."""

from attrs import frozen

from tabletop import option

from .cards import Card
from .decks import BUILT_IN


@frozen
class Options:
    deck: str = option(
        "five-colours",
        "Deck",
        help="Everyone draws from this one deck. Pick one, or bring a Magic deck list of your own.",
        presets=BUILT_IN,
        document=True,
    )
    summons_destroy: bool = option(
        False,
        "Summons destroy",
        help="A Summon destroys a pyramid outright instead of reducing it. Games last longer.",
    )
    quick_interrupts: bool = option(
        False,
        "Quick interrupts",
        help="Ask only those who could interrupt a spell. This reveals who holds an interrupt.",
    )
    cards: tuple[Card, ...] = option((), resolved=True)
