"""What can happen in a game. A card is given by its place in the table's resolved deck."""

from tabletop import event

from .cards import Colour
from .plays import Play, Pyramid


@event("dealt")
class Dealt:
    seat: int
    cards: tuple[int, ...]


@event("focused")
class Focused:
    seat: int
    card: int
    colour: Colour


@event("began")
class Began:
    """A turn began. Turns count from 1."""

    seat: int
    turn: int


@event("drew")
class Drew:
    """The `seat` drew the `card`. Pick it with `rng.choice(board.draw_pile)`."""

    seat: int
    card: int


@event("reshuffled")
class Reshuffled:
    """The discards became the deck."""


@event("played")
class Played:
    """A card took effect at once, since nobody could be asked to answer it."""

    seat: int
    play: Play


@event("cast")
class Cast:
    """A spell was announced, and waits for the answers of the seats that are `asked`."""

    seat: int
    play: Play
    asked: tuple[int, ...]


@event("answered")
class Answered:
    """A seat secretly offered an interrupt, or with no card passed."""

    seat: int
    card: int | None


@event("resolved")
class Resolved:
    """The announced spell took effect."""


@event("interrupted")
class Interrupted:
    """The announced spell was cancelled."""

    seat: int
    card: int


@event("discarded")
class Discarded:
    seat: int
    card: int


@event("added")
class Added:
    """The `pyramid`'s owner gained it."""

    pyramid: Pyramid


@event("removed")
class Removed:
    """The `pyramid`'s owner lost it. It must be on the board."""

    pyramid: Pyramid


EVENTS = (
    Dealt,
    Focused,
    Began,
    Drew,
    Reshuffled,
    Played,
    Cast,
    Answered,
    Resolved,
    Interrupted,
    Discarded,
    Added,
    Removed,
)
