"""What the server does at a table of its own accord: it calls time and keeps the length limit."""

from collections.abc import Iterable

from attrs import evolve

from .clocks import DAY_SECONDS, Outage, downtime
from .commits import Change
from .events import BotFailed, Credited, Finished, Imported, Reminded
from .limits import MAX_GAME_COMMITS
from .play import require_current, require_playing
from .refusals import Refused
from .seating import abandon, leave
from .table import Table


def call_time(table: Table, now: int, outages: Iterable[Outage] = ()) -> Change | None:
    """Credit any downtime, or else end the time of whoever has run out."""
    if table.running and (lost := downtime(outages, table.clocks_at, now)):
        return Change((Credited(lost),))
    deadline = table.deadline()
    if deadline is None or now < deadline[0]:
        return None
    if not table.clocks:
        lost = downtime(outages, table.clocks_at, now)
        is_fair = lost < DAY_SECONDS * 1000
        return leave(table, deadline[1], "idle") if is_fair else Change((Credited(lost),))
    if (seat := deadline[1]) in table.unmoved:
        return abandon(f"{table.game.seat_name(seat)} never made a first move", seat)
    return leave(table, seat, "time")


def remind(table: Table, now: int) -> Change | None:
    due = table.reminder()
    return Change((Reminded(due[1]),)) if due and due[0] <= now else None


def note_failure(table: Table, seat: int, version: int, cause: str) -> Change:
    require_playing(table)
    require_current(table, seat, version)
    if seat not in table.bots_to_act:
        raise Refused("out-of-turn", "No bot is to act in that seat.")
    return Change((BotFailed(seat, cause[:200]),), seat)


def within_length(table: Table, change: Change) -> Change:
    """The change, which also ends the game if it is the last that the log has room for."""
    stops_play = any(isinstance(event, Finished | Imported) for event in change.events)
    if stops_play or table.status != "playing" or table.version + 1 < MAX_GAME_COMMITS:
        return change
    return evolve(change, events=(*change.events, out_of_room()))


def out_of_room() -> Finished:
    return Finished((), f"The table reached its limit of {MAX_GAME_COMMITS:,} entries.")
