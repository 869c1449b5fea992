"""Several seats on one device: whose hands it is in, and what it may be shown."""

from .answers import auto_moves
from .table import Table


def seat_in_hand(table: Table, seat: int) -> int:
    """The first of the device's seats that must act, or else the last that did.

    A seat whose standing answer is about to be played is passed over. Otherwise the device would be
    on its way to that player when the game moved on to another.
    """
    if table.movers is None or table.status != "playing":
        return seat
    party = set(table.party(seat)) & set(table.people)
    answered = {move.seat for move in auto_moves(table)}
    asked = (each for each in table.to_act if each not in answered)
    return next((each for each in (*asked, *table.movers, *table.people) if each in party), seat)


def covered_seat(table: Table, seat: int | None, lifted_by: int | None) -> int | None:
    """The seat in hand, if a page must hide its secrets until that player lifts the cover."""
    if table.movers is None or seat is None or seat == lifted_by:
        return None
    has_secrets = table.game.secrets and table.status == "playing"
    return seat if has_secrets and len(table.party(seat)) > 1 else None
