"""Time controls. Times are milliseconds on Redis's clock."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, TypedDict

from attrs import frozen

DAY_SECONDS = 86_400
MAX_SECONDS = 14 * DAY_SECONDS

Start: TypeAlias = Literal["seated", "first-move"]

Outage: TypeAlias = tuple[int, int]
"""The start and end of a time when the server was down."""


class ClockSettings(TypedDict, total=False):
    """`seconds` for the game with an `increment` for each turn, or else `per_move_seconds`."""

    seconds: int
    increment: int
    per_move_seconds: int
    starts: Start


@frozen
class Clock:
    """Either `seconds` for the game plus an `increment` a turn, or `per_move_seconds`."""

    seconds: int | None = None
    increment: int = 0
    per_move_seconds: int | None = None
    starts: Start = "seated"

    def __attrs_post_init__(self) -> None:
        if (self.seconds is None) == (self.per_move_seconds is None):
            raise ValueError("needs either seconds or per_move_seconds")
        if self.increment and self.seconds is None:
            raise ValueError("takes an increment only with seconds")
        if not 1000 <= self.allowance <= MAX_SECONDS * 1000:
            raise ValueError(f"must give from 1 to {MAX_SECONDS} seconds (14 days)")
        if not 0 <= self.increment <= DAY_SECONDS:
            raise ValueError(f"must have an increment from 0 to {DAY_SECONDS} seconds")

    @property
    def settings(self) -> ClockSettings:
        """As the API shows it."""
        settings: ClockSettings = {"increment": self.increment, "starts": self.starts}
        if self.seconds is not None:
            return settings | {"seconds": self.seconds}
        return settings | {"per_move_seconds": self.allowance // 1000}

    @property
    def allowance(self) -> int:
        return (self.seconds or self.per_move_seconds or 0) * 1000

    @property
    def first_move_allowance(self) -> int:
        """How long a table waits for a first move that no clock is running for."""
        return max(DAY_SECONDS, self.per_move_seconds or 0) * 1000

    def after_turn(self, left: Sequence[int], owners: Sequence[int]) -> tuple[int, ...]:
        if self.per_move_seconds:
            return (self.allowance,) * len(left)
        return tuple(ms + self.increment * 1000 * (seat in owners) for seat, ms in enumerate(left))


@frozen
class AskedClock(Clock):
    """Give `seconds` for the game and an `increment` for each turn, or else `per_move_seconds`.

    A seat's clock waits for its first move, unless it `starts` when all are seated. A table that
    waits a day for a first move (or a move's time, if that is longer) ends with no result.
    """

    starts: Start = "first-move"


def charge(left: Sequence[int], seats: Sequence[int], elapsed: int) -> tuple[int, ...]:
    return tuple(max(ms - elapsed, 0) if seat in seats else ms for seat, ms in enumerate(left))


def downtime(outages: Iterable[Outage], since: int, now: int) -> int:
    """How much of the time from `since` to `now` the server was down."""
    return sum(max(min(end, now) - max(start, since), 0) for start, end in outages)
