"""Commands about who plays: sitting down, leaving, and handing a seat to a bot."""

from collections.abc import Sequence

from attrs import evolve

from ..rules.values import Event
from .bot_seat import BotSeat
from .commits import Change
from .events import (
    Abandoned,
    Declined,
    Finished,
    HostKeyAdded,
    KeyAdded,
    LeaveReason,
    Left,
    Seated,
    Shared,
    Started,
    TakenOver,
    Unseated,
)
from .limits import MAX_KEYS, MAX_MINOR_COMMANDS, MAX_NAME_LENGTH, MAX_SEATS_FREED, one_line
from .play import deal, require_playing
from .refusals import Refused
from .table import IDLE_MILLISECONDS, Table

STAND_IN = "medium"
"""The level of the bot that takes over from someone who resigns or runs out of time."""
DECLINED = "The challenge was declined."
_DID = {"resigned": "resigned", "time": "ran out of time", "idle": "left the game for a week"}


def sit(table: Table, seat: int, name: str, bot: str | None, seed: str) -> Change:
    """Fill a seat. Filling the last one starts the game."""
    require_seat(table, seat)
    if table.players[seat]:
        raise Refused("seat-taken", f"{table.player(seat).name} has that seat.")
    if table.is_analysis:
        raise Refused("not-now", "An analysis has no seats. Play on from one of its positions.")
    if table.status != "waiting":
        raise Refused("not-now", "This table is closed.")
    seated = Seated(seat, one_line(name, "name", MAX_NAME_LENGTH), bot)
    if table.players.count(None) > 1:
        return Change((seated,), seat)
    started = start(table, seed)
    return evolve(started, events=(seated, *started.events), seat=seat)


def seat_bot(table: Table, seat: int, level: str, seed: str) -> Change:
    return sit(table, seat, BotSeat(level).name, level, seed)


def share(table: Table, seat: int, holder: int, name: str, seed: str) -> Change:
    """Seat somebody who plays on the holder's device."""
    require_seat(table, holder)
    if (player := table.players[holder]) is None or player.bot or player.holder is not None:
        raise Refused("not-now", "A device is shared with a person who has a seat.")
    seated = sit(table, seat, name, None, seed)
    return evolve(seated, events=(*seated.events, Shared(seat, holder)))


def start(table: Table, seed: str) -> Change:
    """Begin play; a forked or imported game has been dealt already."""
    if table.moment.version:
        return Change((Started(),))
    dealt = deal(table, seed)
    return evolve(dealt, events=(Started(), *dealt.events))


def with_events(change: Change, *events: Event) -> Change:
    return evolve(change, events=(*change.events, *events))


def require_welcome(table: Table, seat: int, person: str | None) -> None:
    """Whether somebody may take an open seat. Only the host gives one to a bot."""
    if any(each.seat == seat and each.person != person for each in table.reserved):
        raise Refused("not-yours", "That seat is kept for somebody else.")
    if table.reserved_for(person) not in (None, seat):
        raise Refused("not-now", "Another seat at this table is kept for you.")
    if table.forbids("no-guests") and person is None:
        raise Refused("not-yours", "A seat in this game takes a person's token.")


def decline(table: Table, person: str | None) -> Change:
    """A table for two is closed. At a larger one, the seat is then anybody's."""
    if (seat := table.reserved_for(person)) is None:
        raise Refused("not-yours", "No seat at this table is kept for you.")
    closed = (Finished((), DECLINED),) if len(table.players) <= 2 else ()
    return Change((Declined(seat), *closed))


def add_key(table: Table, seat: int, key: str, is_person: bool) -> Change:
    """Let one more token or person act for the seat."""
    require_unseated(table, key)
    if len(table.player(seat).keys) >= MAX_KEYS:
        raise Refused("not-now", f"A seat has at most {MAX_KEYS} links and devices.")
    return Change((KeyAdded(seat, key, is_person),), seat)


def add_host_key(table: Table, key: str, is_person: bool) -> Change:
    if len(table.hosts) >= MAX_KEYS:
        raise Refused("not-now", f"A host has at most {MAX_KEYS} links and devices.")
    return Change((HostKeyAdded(key, is_person),))


def free(table: Table, seat: int) -> Change:
    require_seat(table, seat)
    if table.status != "waiting":
        raise Refused("not-now", "A seat can be freed only before the game starts.")
    if any(each.seat == seat for each in table.reserved):
        return Change((Declined(seat),))
    if table.players[seat] is None:
        raise Refused("not-now", "That seat is free already.")
    if table.seats_freed >= MAX_SEATS_FREED:
        raise Refused("not-now", f"A table's seats can be freed {MAX_SEATS_FREED} times at most.")
    return vacate(seat)


def vacate(seat: int) -> Change:
    return Change((Unseated(seat),), seat)


def abandon(reason: str, absent: int | None = None) -> Change:
    return Change((Abandoned(absent), Finished((), f"{reason}, so there is no result.")))


def cancel(table: Table) -> Change:
    if table.forbids("no-cancel"):
        raise Refused("not-now", "This game cannot be called off. You can resign it.")
    if table.awaits_first_move:
        return abandon("The game was called off before everyone had moved")
    if table.status != "waiting":
        raise Refused("not-now", "A table can be cancelled only before its game starts.")
    return Change((Finished((), "The host cancelled the table."),))


def resign(table: Table, seat: int) -> Change:
    require_in_play(table, seat)
    return leave(table, seat, "resigned")


def leave(
    table: Table, seat: int, why: LeaveReason, sides: Sequence[Sequence[int]] | None = None
) -> Change:
    """A side concedes when its last person leaves, unless two others are left to play on.

    Until then a bot takes the seat. The `sides` are by default the game's partnerships.
    """
    sides = sides or table.game.partnerships
    own = next(side for side in sides if seat in side)
    if len(sides) > 2 or any(other != seat and other in table.people for other in own):
        return Change((Left(seat, why), TakenOver(seat, STAND_IN)), seat)
    others = tuple(other for other in range(len(table.players)) if other not in own)
    reason = (
        f"{table.game.seat_name(seat)} {_DID[why]}{', so the team concedes' if own[1:] else ''}."
    )
    return Change((Left(seat, why), Finished(others, reason, lost=not others)), seat)


def replaceable(table: Table, now: int) -> list[int]:
    """The seats that keep the game waiting: people idle for a week, and bots that gave up."""

    def is_idle(seat: int) -> bool:
        waited = now - table.questions[seat].time
        return not table.clocks and seat in table.people and waited >= IDLE_MILLISECONDS

    return [seat for seat in table.to_act if table.is_stuck(seat) or is_idle(seat)]


def hand_to_bot(table: Table, asker: int | None, seat: int, level: str, now: int) -> Change:
    require_seat(table, seat)
    require_playing(table)
    if seat == asker or seat not in replaceable(table, now):
        raise Refused(
            "not-now",
            "A seat goes to a bot only when it has kept the others waiting for seven days, "
            "in a game with no clock.",
        )
    left = () if table.player(seat).bot else (Left(seat, "idle"),)
    return Change((*left, TakenOver(seat, level)), asker)


def require_seat(table: Table, seat: int) -> None:
    if not 0 <= seat < len(table.players):
        raise Refused("not-found", f"The seats are numbered 0 to {len(table.players) - 1}.")


def require_unseated(table: Table, key: str) -> None:
    if table.seat_of(key) is not None:
        raise Refused("not-now", "You already have a seat at this table.")


def require_in_play(table: Table, seat: int) -> None:
    require_playing(table)
    if table.player(seat).bot:
        raise Refused("not-yours", "A bot has taken over your seat.")


def require_room_for_minor(table: Table, seat: int) -> None:
    if table.player(seat).minor_commands >= MAX_MINOR_COMMANDS:
        raise Refused("not-now", "You have changed your mind too often at this table.")
