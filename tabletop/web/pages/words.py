"""How the pages put a table into words."""

import json
from collections.abc import Iterable
from time import time

from ...tables.history import offer_words as offer_words
from ...tables.picture import ClockSettings, ListedTable

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def listing(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def duration(seconds: int) -> str:
    """In the largest unit that measures it exactly."""
    unit, size = next(each for each in _UNITS if seconds % each[1] == 0)
    return f"{seconds // size} {unit}{'' if seconds == size else 's'}"


def age(created: float) -> str:
    seconds = int(time() - created)
    size = next((size for _, size in _UNITS[:-1] if seconds >= size), None)
    return f"{duration(seconds - seconds % size)} ago" if size else "just now"


def clock(control: ClockSettings | None) -> str:
    if not control:
        return "No clock"
    if "per_move_seconds" in control:
        return f"{duration(control['per_move_seconds'])} a move"
    increment = f" + {duration(control['increment'])} a turn" if control.get("increment") else ""
    return duration(control["seconds"]) + increment


def seat_choices(levels: Iterable[str]) -> dict[str, str]:
    """Who may be given a seat at a new table, by the value that its form sends."""
    bots = {f"bot:{level}": f"{level.capitalize()} bot" for level in levels}
    return {"me": "Me", "human": "A friend", **bots}


def usual_level(levels: list[str]) -> str:
    return "medium" if "medium" in levels or not levels else levels[0]


def player(table: ListedTable, seat: int) -> str:
    """The player's name if it tells them apart, and otherwise the seat's."""
    seated = table.players[seat]
    is_shared = sum(each.name == seated.name for each in table.players) > 1
    return seated.name if seated.name and not (seated.left or is_shared) else seated.seat_name


def company(table: ListedTable) -> list[str]:
    """Who is at the table, besides the viewer."""
    others = (seated for seat, seated in enumerate(table.players) if seat != table.seat)
    return [seated.name for seated in others if seated.name]


def is_my_turn(table: ListedTable) -> bool:
    return (
        table.seat is not None and table.seat in table.to_act and not table.players[table.seat].bot
    )


def status(table: ListedTable) -> str:
    if table.status == "waiting":
        empty = sum(seated.name is None for seated in table.players)
        return "Waiting for a player" if empty == 1 else f"Waiting for {empty} players"
    if table.outcome:
        return table.outcome.text.removesuffix(".") or "Closed"
    if is_my_turn(table):
        return "Your turn"
    return f"{listing(player(table, seat) for seat in table.to_act)} to play"
