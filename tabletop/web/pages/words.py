"""How the pages put a table into words."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from time import time
from typing import Any

from ...tables.bot_seat import BotSeat
from ...tables.clocks import ClockSettings
from ...tables.history import offer_words as offer_words
from ...tables.names import skeleton
from ...tables.picture import ListedTable, SeenTable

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


def bot_choices(levels: Iterable[str]) -> dict[str, str]:
    return {level: BotSeat(level).name for level in levels}


def seat_choices(levels: Iterable[str]) -> dict[str, str]:
    """Who may be given a seat at a new table, by the value that its form sends."""
    bots = {str(bot): bot.name for bot in map(BotSeat, levels)}
    return {"me": "Me", "human": "A friend", "shared": "Also on this device", **bots}


def tag(person: str) -> str:
    return f"#{person[:4]}"


def told_apart(people: Iterable[Any], field: str = "person") -> dict[str, str]:
    """Each one's name by their id, which is in `field`, with their tag if it looks like another."""
    named = [(getattr(each, field), each.name) for each in people if each.name]
    # Somebody who is no person has no tag, but must not pass for the person who has their name.
    counts = Counter(look for _, look in {(id, skeleton(name)) for id, name in named})
    return {id: f"{n} {tag(id)}" if counts[skeleton(n)] > 1 else n for id, n in named if id}


def time_left(seconds: float) -> str:
    size = next((size for _, size in _UNITS if seconds >= 2 * size), 1)
    return f"{duration(int(max(seconds, 1) // size * size))} left"


def usual_level(levels: list[str]) -> str:
    return "medium" if "medium" in levels or not levels else levels[0]


def player(table: ListedTable, seat: int) -> str:
    """The player's name if it tells them apart, and otherwise the seat's."""
    seated = table.players[seat]
    looks = [skeleton(each.name or "") for each in table.players]
    is_shared = looks.count(looks[seat]) > 1
    return seated.name if seated.name and not (seated.left or is_shared) else seated.seat_name


def company(table: ListedTable, names: dict[str, str], is_invited: bool) -> list[str]:
    """Who is at the table or invited to it, besides the viewer, under `names` if it has them."""
    seats = (each for seat, each in enumerate(table.players) if seat != table.seat)
    others = (each if is_invited else each.kept_for or each for each in seats)
    return [names.get(each.person or "", each.name) for each in others if each.name]


def is_my_turn(table: ListedTable) -> bool:
    return (
        table.seat is not None and table.seat in table.to_act and not table.players[table.seat].bot
    )


def team(number: int) -> str:
    return f"team {number + 1}"


def ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def resigning(table: SeenTable, sides: Sequence[Sequence[int]]) -> str:
    """The question that a seat is asked before it resigns."""
    assert table.seat is not None, "only a player resigns"
    if table.shared:
        return f"Resign for {player(table, table.seat)}?"
    if len(sides) > 2:
        return "Resign, and leave your seat to a bot?"
    partners = [s for side in sides if table.seat in side for s in side if s != table.seat]
    if people := [player(table, seat) for seat in partners if not table.players[seat].bot]:
        they_do = f"{listing(people)} {'resign' if people[1:] else 'resigns'}"
        return f"Resign, and leave your seat to a bot? Your team concedes once {they_do} too."
    return "Concede the game for your team?" if partners else "Resign this game?"


def status(table: ListedTable) -> str:
    if table.status == "waiting":
        if invited := [seated.kept_for.name for seated in table.players if seated.kept_for]:
            return f"Waiting for {listing(invited)}"
        empty = sum(seated.name is None for seated in table.players)
        return "Waiting for a player" if empty == 1 else f"Waiting for {empty} players"
    if table.outcome:
        return table.outcome.text.removesuffix(".") or "Closed"
    if is_my_turn(table):
        return "Your turn"
    return f"{listing(player(table, seat) for seat in table.to_act)} to play"
