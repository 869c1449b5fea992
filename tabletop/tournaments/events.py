"""What can happen in a tournament. Names and fields are the storage format."""

from typing import Literal, TypeAlias

from ..rules.events import EventTypes, event
from ..tables.events import Created

Format: TypeAlias = Literal["round-robin", "knockout"]


@event("founded")
class Founded:
    name: str
    format: Format
    organiser: str
    tables: Created
    """How each of its tables is set up."""
    rated: bool
    request: str | None = None
    """A digest, by which a retry is told from another use of its key."""


@event("joined")
class Joined:
    player: str
    """A person's id, or `bot:LEVEL`."""


@event("withdrew")
class Withdrew:
    player: str
    is_removed: bool = False
    """By the organiser, and not by their own wish."""


@event("replaced")
class Replaced:
    """A person has become another, who takes their place as a player and as the organiser."""

    old: str
    new: str


@event("started")
class Started:
    pass


@event("paired")
class Paired:
    """A game is to be played. Games are numbered from 0 in the order of these events."""

    round: int
    players: tuple[str, str]
    """By seat."""


@event("opened")
class Opened:
    game: int
    table: str


@event("scored")
class Scored:
    game: int
    points: tuple[float, float]


@event("finished")
class Finished:
    winners: tuple[str, ...]


TOURNAMENT_EVENTS = EventTypes(
    {"": (Founded, Joined, Withdrew, Replaced, Started, Paired, Opened, Scored, Finished)}
)
