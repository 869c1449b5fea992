"""Commands that move the game on: the deal, and a seat's action."""

from ..rules.choices import Family, advice_on
from ..rules.errors import PluginError
from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Event, is_for_seats
from .commits import Change
from .events import Asked, Finished
from .refusals import Refused
from .table import Moment, Table


def deal(table: Table, seed: str) -> Change:
    rng = Rng(seed)
    position, played = table.game.start(rng)
    events = _reached(table, position, new_turn=True, revealed=rng.used)
    return Change(events, played=tuple(played), seed=seed if rng.used else None)


def act(table: Table, seat: int, action: str, version: int, seed: str) -> Change:
    """Play an action for a seat that was looking at `version`."""
    require_playing(table)
    require_current(table, seat, version)
    require_turn(table.moment, seat)
    return advance(table, seat, action, seed)


def advance(table: Table, seat: int, action: str, seed: str) -> Change:
    """What the rules make of the action."""
    before, rng = table.moment.position, Rng(seed)
    if (found := before.find(seat, action)) is None:
        raise Refused("illegal-action", _why_not(before, seat, action), "action")
    position, played = before.play(seat, found.text, rng)
    revealed = rng.used or table.game.reveals(played)
    events = _reached(table, position, position.starts_turn(before), revealed)
    return Change(events, seat, found.text, tuple(played), seed if rng.used else None)


def require_playing(table: Table) -> None:
    if table.status == "waiting":
        raise Refused("not-now", "The game starts when every seat is filled.")
    if table.status == "finished":
        raise Refused("not-now", "The game is over.")


def require_turn(moment: Moment, seat: int) -> None:
    if seat not in moment.to_act:
        raise Refused("out-of-turn", "It is not your turn.")


def require_current(table: Table, seat: int, version: int) -> None:
    """Refuse a request made before the decision now in front of the seat arose."""
    opened = table.questions[seat].version if seat in table.questions else table.moved
    if version > table.version:
        raise Refused("stale", f"The table is at version {table.version}, not {version}.")
    if version < opened:
        raise Refused("stale", "The game has moved on since you last saw it.")


def _reached(table: Table, position: Position, new_turn: bool, revealed: bool) -> tuple[Event, ...]:
    asked, outcome = Asked(position.to_act, new_turn, revealed), position.outcome
    if outcome is None or table.is_analysis:
        return (asked,)
    if not is_for_seats(outcome, table.game.seats):
        raise PluginError(
            table.game.ruleset.id, "its outcome needs a score and a place for each seat"
        )
    return asked, Finished.of(outcome)


def _why_not(position: Position, seat: int, action: str) -> str:
    refusal = f"The rules do not allow “{action[:60]}” here."
    for listed in position.legal(seat):
        if isinstance(listed, Family) and listed.verb == action.partition(" ")[0]:
            return f"{refusal} {advice_on(listed)}"
    legal = [listed.text for listed in position.legal(seat)]
    alike = sorted(legal, key=lambda text: text[:2] != action[:2])[:5]
    more = f" and {len(legal) - len(alike)} more" if len(legal) > len(alike) else ""
    offer = f" You can play {', '.join(alike)}{more}." if legal else ""
    return refusal + offer
