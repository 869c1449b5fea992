"""What can happen in a tournament. Names and fields are the storage format."""

from typing import Any

from tabletop import event
from tabletop.extend import Created


def _with_flags(fields: dict[str, Any]) -> dict[str, Any]:
    fields["flags"] = {"rated": True} if fields.pop("rated") else {}
    return fields


@event("founded", version=2, upcast={1: _with_flags})
class Founded:
    name: str
    format: str
    organiser: str
    tables: Created
    """How each of its tables is set up."""
    flags: dict[str, bool]
    """The tags that each of its tables has, such as `rated`."""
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
    is_forfeit: bool = False


@event("finished")
class Finished:
    winners: tuple[str, ...]


EVENTS = (Founded, Joined, Withdrew, Replaced, Started, Paired, Opened, Scored, Finished)
