"""Undo, draw and rematch: done at once if no other person has a say, otherwise offered."""

from ..rules.values import Event
from .commits import Change
from .copies import require_installed
from .events import (
    Answered,
    DrawOffered,
    Finished,
    Offered,
    OfferKind,
    Rematched,
    Rewound,
    Withdrawn,
)
from .limits import MAX_COMMITS, MAX_STEPS_UNDONE
from .log import Log
from .refusals import Refused
from .seating import require_in_play, require_room_for_minor
from .table import Moment, Offer, Table


def undo(log: Log, seat: int) -> Change:
    table = log.table
    require_in_play(table, seat)
    first = require_undoable(log, seat)
    own_step = first is table.moment and log.tables[first.previous].moment.turn == first.turn
    harmless = own_step and not first.revealed and first.to_act == (seat,)
    # What needs nobody's consent must not win back time, nor fill the log to force a draw.
    if harmless and _has_others(table, seat, "undo") and table.steps_undone < MAX_STEPS_UNDONE:
        return Change((Rewound(first.previous, clocks=False),), seat)
    return _propose(table, seat, "undo", first.previous)


def require_undoable(log: Log, seat: int) -> Moment:
    """Gives the first moment that an undo would take back."""
    if not log.table.created.takebacks:
        raise Refused("not-now", "This table plays without takebacks.")
    return _first_undone(log, log.table.party(seat))


def draw(table: Table, seat: int) -> Change:
    require_in_play(table, seat)
    require_drawable(table, seat)
    return _propose(table, seat, "draw")


def require_drawable(table: Table, seat: int) -> None:
    if table.forbids("no-bot-draws") and len(table.people) < len(table.players):
        raise Refused("not-now", "A bot agrees to no draw in a game that counts.")


def rematch(table: Table, seat: int, new_id: str) -> Change:
    if not table.was_played_out:
        raise Refused("not-now", "A rematch follows a finished game.")
    if table.rematch or table.version >= MAX_COMMITS - len(table.players):
        raise Refused("not-now", "This game has had its rematch.")
    if seat not in table.askable("rematch"):
        raise Refused("not-yours", "A bot has taken over your seat.")
    require_installed(table)
    return _propose(table, seat, "rematch", new_id=new_id)


def answer(table: Table, seat: int, accept: bool, new_id: str) -> Change:
    offer = open_offer(table, seat)
    if accept and offer.kind == "rematch":
        require_installed(table)
    agreed = accept and set(offer.waiting) <= set(table.party(seat))
    effect = (_effect(offer.kind, offer.to, new_id),) if agreed else ()
    return Change((Answered(seat, accept), *effect), seat)


def withdraw(table: Table, seat: int) -> Change:
    if not table.offer or table.offer.seat not in table.party(seat):
        raise Refused("not-now", "You have no offer waiting for an answer.")
    require_room_for_minor(table, seat)
    return Change((Withdrawn(seat),), seat)


def open_offer(table: Table, seat: int) -> Offer:
    if not table.offer or seat not in table.offer.waiting:
        raise Refused("not-now", "No offer is waiting for your answer.")
    return table.offer


def _propose(
    table: Table, seat: int, kind: OfferKind, to: int | None = None, new_id: str = ""
) -> Change:
    if offer := table.offer:
        if (offer.kind, offer.to) == (kind, to) and seat in offer.waiting:
            return answer(table, seat, True, new_id)
        raise Refused("not-now", "An offer is already waiting for an answer.")
    if not _has_others(table, seat, kind):
        return Change((_effect(kind, to, new_id),), seat)
    if any((each, kind) in table.declined for each in table.party(seat)):
        until = "" if kind == "rematch" else " You can ask again in the next turn."
        raise Refused("not-now", f"That offer has been declined.{until}")
    return Change((DrawOffered(seat) if kind == "draw" else Offered(seat, kind, to),), seat)


def _has_others(table: Table, seat: int, kind: OfferKind) -> bool:
    """Whether anyone must be asked. Those who share a device can ask each other."""
    return not set(table.askable(kind)) <= set(table.party(seat))


def _effect(kind: OfferKind, to: int | None, new_id: str) -> Event:
    if to is not None:
        return Rewound(to, clocks=True)
    return Finished((), "A draw was agreed.") if kind == "draw" else Rematched(new_id)


def _first_undone(log: Log, seats: tuple[int, ...]) -> Moment:
    """The seats' last step in an unfinished turn, or else the first step of their last turn."""
    first, its_turn = None, None
    for moment in log.line():
        before = log.tables[moment.previous].moment
        if first and before.turn != its_turn:
            break
        if moment.played_by in seats and moment.played_by in before.owners:
            first, its_turn = moment, before.turn
            if its_turn == log.table.moment.turn:
                break
    if first is None:
        raise Refused("not-now", "You have no move to take back.")
    return first
