"""What a list needs of a table. It is kept beside the log, and takes no plugin to make."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from attrs import astuple
from msgspec import Struct

from ..rules.values import Outcome
from .clocks import Clock
from .events import Finished, LeaveReason, MetadataSet, SeatReserved
from .names import skeleton
from .picture import Invited, ListedTable, SeenOutcome, SeenPlayer
from .table import Player, Status, Table

Call: TypeAlias = Literal["challenge", "turn", "offer"]


class Waiting(NamedTuple):
    """What a table waits for from one seat."""

    call: Call
    version: int
    """The one at which it arose."""
    deadline: int | None = None


class Seat(Struct, frozen=True, array_like=True):
    name: str
    bot: str | None
    left: LeaveReason | None
    keys: tuple[str, ...]
    person: str | None
    is_program: bool
    waiting: Waiting | None


class Summary(Struct, frozen=True, array_like=True):
    """What a list needs of a table. Every commit writes it, so it is stored without field names."""

    version: int
    ruleset: str
    setup: str
    """A digest, under which the names of the seats can be remembered."""
    status: Status
    to_act: tuple[int, ...]
    seats: tuple[Seat | None, ...]
    ending: tuple[Any, ...] | None
    """The outcome's fields. It stops after the reason if the rest are at their defaults."""
    is_drawn: bool
    clock: Clock | None
    takebacks: bool
    public: bool
    created_at: int
    time: int
    ended_at: int | None
    metadata: MetadataSet
    reserved: tuple[SeatReserved, ...]

    @classmethod
    def of(cls, table: Table) -> "Summary":
        created, outcome = table.created, table.outcome
        return cls(
            table.version,
            table.setup.ruleset.id,
            table.setup.digest,
            table.status,
            table.to_act,
            tuple([_seat(table, number) for number in range(len(table.players))]),
            _ending(outcome) if outcome else None,
            table.is_drawn,
            created.clock,
            created.takebacks,
            created.public,
            table.created_at,
            table.time,
            table.ended_at,
            table.metadata,
            table.reserved,
        )

    @property
    def outcome(self) -> Outcome | None:
        return Finished(*self.ending).outcome if self.ending else None

    def seat_of(self, key: str | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat and key in seat.keys), None)

    def waiting_for(self, person: str) -> Waiting | None:
        if any(each.person == person for each in self.reserved):
            return Waiting("challenge", 1)
        number = self.seat_of(person)
        seat = None if number is None else self.seats[number]
        return seat.waiting if seat else None

    def listed(self, id: str, seat_names: Sequence[str], seat: int | None) -> ListedTable:
        return ListedTable(
            id,
            self.ruleset,
            self.version,
            self.status,
            seat,
            self.to_act,
            seen_players(self.seats, seat_names, self.reserved),
            self.seen_outcome(seat_names),
            self.clock.settings if self.clock else None,
            self.takebacks,
            self.public,
            self.created_at / 1000,
            self.metadata.title,
            self.metadata.tags,
        )

    def seen_outcome(self, seat_names: Sequence[str]) -> SeenOutcome | None:
        """It says who won in the players' own names."""
        if (outcome := self.outcome) is None:
            return None
        names = [self.name_of(seat, seat_names) for seat in range(len(self.seats))]
        return SeenOutcome.of(outcome, names, "The game is drawn." if self.is_drawn else "")

    def name_of(self, number: int, seat_names: Sequence[str]) -> str:
        """The player's name if it tells them apart, and otherwise the seat's."""
        seat, names = self.seats[number], [skeleton(each.name) for each in self.seats if each]
        is_clear = seat and not seat.left and names.count(skeleton(seat.name)) == 1
        return seat.name if seat and is_clear else seat_names[number]


def seen_players(
    seats: Sequence[Seat | Player | None], names: Sequence[str], reserved: Sequence[SeatReserved]
) -> tuple[SeenPlayer, ...]:
    players = [
        SeenPlayer(name, each.name, each.bot, each.left, each.person, each.is_program)
        if each
        else SeenPlayer(name, None, None, None)
        for name, each in zip(names, seats, strict=True)
    ]
    for kept in reserved:
        if not seats[kept.seat]:
            invited = Invited(kept.person, kept.name)
            players[kept.seat] = SeenPlayer(names[kept.seat], None, None, None, kept_for=invited)
    return tuple(players)


def _ending(outcome: Outcome) -> tuple[Any, ...]:
    fields = astuple(outcome)
    return fields if any(fields[2:]) else fields[:2]


def _seat(table: Table, number: int) -> Seat | None:
    if (p := table.players[number]) is None:
        return None
    waiting = None
    if number in table.to_act and not p.bot:
        waiting = Waiting("turn", table.questions[number].version, table.deadline_of(number))
    if table.offer and number in table.offer.waiting:
        waiting = Waiting("offer", table.offer.version, waiting.deadline if waiting else None)
    return Seat(p.name, p.bot, p.left, p.keys, p.person, p.is_program, waiting)
