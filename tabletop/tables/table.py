"""A table at one version."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from attrs import frozen
from msgspec import Struct

from ..rules.game import Game, Position
from ..rules.registry import Setup
from ..rules.values import Event, Outcome
from .clocks import DAY_SECONDS, charge
from .events import (
    Abandoned,
    Created,
    LeaveReason,
    MetadataSet,
    OfferKind,
    Restriction,
    Said,
    SeatReserved,
)

Status: TypeAlias = Literal["waiting", "playing", "finished"]

BOT_TRIES = 3
"""How often a bot may fail at one question before the table stops asking it."""
IDLE_MILLISECONDS = 7 * DAY_SECONDS * 1000
_NO_METADATA = MetadataSet()
_REMINDER_SHARE = 5


@frozen
class Player:
    name: str
    bot: str | None = None
    """The level of the bot that plays the seat, from the start or since its person left."""
    left: LeaveReason | None = None
    keys: tuple[str, ...] = ()
    persons: tuple[str, ...] = ()
    """Those of the keys that are people's ids. Any but the first came by a private link."""
    auto: str | None = None
    minor_commands: int = 0
    holder: int | None = None
    """The seat on whose device this one is played."""
    is_program: bool = False
    wants_reminders: bool = False

    @property
    def person(self) -> str | None:
        return self.persons[0] if self.persons else None


@frozen
class Moment:
    """A position on the game's line of play. An undo makes an earlier one current again."""

    version: int
    """The commit that reached it; 0 before the setup."""
    _position: Position | None
    """None in an outline, which is folded without the game."""
    to_act: tuple[int, ...] = ()
    previous: int = 0
    played_by: int | None = None
    revealed: bool = False
    turn: int = 0
    """The version at which its turn started."""
    owners: tuple[int, ...] = ()
    """The seats whose turn that is."""
    clocks: tuple[int, ...] = ()

    @property
    def position(self) -> Position:
        assert self._position, "an outline is never asked for its game"
        return self._position

    def position_after(self, played: Iterable[Event]) -> Position | None:
        return self._position and self._position.after(played)


@frozen
class Question:
    """The decision in front of one seat."""

    version: int
    time: int
    failures: tuple[str, ...] = ()
    is_reminded: bool = False


@frozen
class Offer:
    kind: OfferKind
    seat: int
    version: int
    waiting: tuple[int, ...]
    to: int | None
    stands: bool = False

    def outlasts(self, mover: int | None, moment: Moment) -> bool:
        """An answer in another's turn, such as a pass, is no reply to an offer."""
        return self.stands and not (mover in self.waiting and mover in moment.owners)


class Table(Struct, frozen=True):
    """A table at one version, secrets and all. Each commit copies it, too often for attrs."""

    version: int
    time: int
    created: Created
    created_at: int
    players: tuple[Player | None, ...]
    moment: Moment
    questions: dict[int, Question]
    status: Status = "waiting"
    has_started: bool = False
    moved: int = 0
    """The version of the last play or undo."""
    steps_undone: int = 0
    """How often in this turn a step was taken back without the other people's consent."""
    clocks: tuple[int, ...] = ()
    """Each seat's time as it stood at `clocks_at`."""
    clocks_at: int = 0
    hosts: tuple[str, ...] = ()
    """The keys that act as the host."""
    host_persons: tuple[str, ...] = ()
    offer: Offer | None = None
    outcome: Outcome | None = None
    chat: tuple[Said, ...] = ()
    """The latest lines; the log has them all."""
    chat_lines: int = 0
    rematch: str | None = None
    replay_only: bool = False
    movers: tuple[int, ...] | None = None
    """Where a device is shared: the seats that have acted, the latest first."""
    is_analysis: bool = False
    comments: int = 0
    """How often a comment was made or changed."""
    repinned: Setup | None = None
    unmoved: tuple[int, ...] = ()
    """The seats whose clocks wait for their first move."""
    lapsed: Offer | None = None
    """An offer that a move in this turn, or the one that began it, left unanswered."""
    declined: tuple[tuple[int, OfferKind], ...] = ()
    """The offers that were declined in this turn, each with the seat that made it."""
    seats_freed: int = 0
    abandoned: Abandoned | None = None
    ended_at: int | None = None
    metadata: MetadataSet = _NO_METADATA
    reserved: tuple[SeatReserved, ...] = ()
    """The open seats that only one person may take."""
    hidden_lines: frozenset[int] = frozenset()

    @property
    def game(self) -> Game:
        return self.moment.position.game

    @property
    def setup(self) -> Setup:
        return self.repinned or self.created.setup

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.moment.to_act if self.status == "playing" else ()

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people are playing."""
        return tuple([s for s, player in enumerate(self.players) if player and not player.bot])

    @property
    def bots_to_act(self) -> tuple[int, ...]:
        return tuple([s for s in self.to_act if self.player(s).bot and not self.is_stuck(s)])

    @property
    def was_played_out(self) -> bool:
        """Whether it ended in play, and was neither cancelled nor abandoned."""
        return self.status == "finished" and all(self.players) and not self.abandoned

    @property
    def forfeits_idlers(self) -> bool:
        """A bot never claims a seat that was walked away from, so the server does it."""
        return self.forbids("no-idling") and len(self.people) < len(self.players)

    @property
    def persons(self) -> set[str]:
        """Everyone who plays at it, hosts it or is invited to it."""
        seated = (person for player in self.players if player for person in player.persons)
        return {*seated, *self.host_persons, *(each.person for each in self.reserved)}

    @property
    def is_drawn(self) -> bool:
        is_level = self.outcome is not None and not (self.outcome.winners or self.outcome.lost)
        return is_level and self.was_played_out and not self.replay_only

    @property
    def running(self) -> tuple[int, ...]:
        """The seats whose clocks run."""
        if not self.clocks:
            return ()
        return tuple([seat for seat in self.to_act if seat not in self.unmoved])

    @property
    def awaits_first_move(self) -> bool:
        """Whether it is still waiting for a person's first move, with that person's clock off."""
        return self.status == "playing" and any(seat in self.people for seat in self.unmoved)

    @property
    def on_auto(self) -> list[int]:
        """The people to act who have a standing answer. It never cuts an offer short."""
        seats = self.to_act
        if offer := self.offer:
            seats = tuple(s for s in seats if offer.outlasts(s, self.moment))
        return [seat for seat in seats if self.player(seat).auto and not self.player(seat).bot]

    def forbids(self, restriction: Restriction) -> bool:
        return restriction in self.metadata.restrictions and self.status != "finished"

    def player(self, seat: int) -> Player:
        player = self.players[seat]
        assert player, "the seat is filled"
        return player

    def seat_of(self, key: str) -> int | None:
        for seat, player in enumerate(self.players):
            if player and key in player.keys:
                return seat
        return None

    def reserved_for(self, person: str | None) -> int | None:
        for each in self.reserved:
            if each.person == person:
                return each.seat
        return None

    def party(self, seat: int) -> tuple[int, ...]:
        """The seats that are played on one device with this one, which is among them."""
        if self.movers is None:
            return (seat,)
        seats = range(len(self.players))
        return tuple([other for other in seats if self.holder_of(other) == self.holder_of(seat)])

    def holder_of(self, seat: int) -> int:
        """The seat whose keys act for this one."""
        player = self.players[seat]
        return seat if player is None or player.holder is None else player.holder

    def is_host(self, key: str | None) -> bool:
        """A host who sits down is the host on all of that seat's devices."""
        seat = None if key is None else self.seat_of(key)
        keys = (key,) if seat is None else self.player(seat).keys
        return not set(self.hosts).isdisjoint(keys)

    def is_stuck(self, seat: int) -> bool:
        return seat in self.questions and len(self.questions[seat].failures) >= BOT_TRIES

    def clocks_when(self, now: int) -> tuple[int, ...]:
        return charge(self.clocks, self.running, max(now - self.clocks_at, 0))

    def deadline_of(self, seat: int) -> int | None:
        """When the seat runs out of time, if it can. A slow queue is no bot's fault."""
        clock = self.created.clock
        if seat not in self.to_act or self.player(seat).bot:
            return None
        if not clock:
            return self.clocks_at + IDLE_MILLISECONDS if self.forfeits_idlers else None
        if seat in self.unmoved:
            return self.questions[seat].time + clock.first_move_allowance
        return self.clocks_at + self.clocks[seat]

    def deadline(self) -> tuple[int, int] | None:
        """When the next person runs out of time, and who."""
        return min(((t, s) for s in self.to_act if (t := self.deadline_of(s))), default=None)

    def reminder(self) -> tuple[int, int] | None:
        """When the next person is to be reminded of their clock, and who.

        That is with a fifth of the clock left, but not before half of this decision's time is gone.
        """
        clock, reminders = self.created.clock, []
        for seat in self.to_act:
            question, end = self.questions[seat], self.deadline_of(seat)
            if clock and end and self.player(seat).wants_reminders and not question.is_reminded:
                late = end - clock.allowance // _REMINDER_SHARE
                reminders.append((max(late, (question.time + end) // 2), seat))
        return min(reminders, default=None)

    def askable(self, kind: OfferKind) -> tuple[int, ...]:
        """The seats that have a say in an offer. A rematch also invites those who resigned."""
        if kind != "rematch":
            return self.people
        return tuple(s for s, p in enumerate(self.players) if p and p.keys and p.left != "idle")
