"""Hints. Workers think; what they find is kept for a while beside the queues."""

import msgspec
from attrs import frozen

from ...tables.copies import require_fair
from ...tables.picture import SeenAction
from ...tables.play import require_turn
from ...tables.refusals import Refused
from ...tables.seating import require_in_play
from ..callers import Caller
from ..core import Service
from ..queues import Waiter
from ..rates import HINT_COST

HINT_KEPT = 3600


@frozen
class Hint:
    ready: bool
    actions: list[SeenAction]


def hint(service: Service, caller: Caller, id: str) -> Hint:
    """Ask for a hint, or collect it. Ask again until it is `ready`."""
    table, queues = service.tables.load(id).table, service.queues
    seat = caller.require_seat(table)
    require_in_play(table, seat)
    require_fair(table, "no-hints")
    if table.people != (seat,):
        raise Refused("not-yours", "Hints are for games in which your only opponents are bots.")
    require_turn(table.moment, seat)
    version = table.questions[seat].version
    key = hint_key(id, seat, version)
    found = queues.redis.get(key)
    if found:
        return Hint(True, msgspec.json.decode(found, type=list[SeenAction]))
    if found is None:
        service.rates.bot_work(caller, HINT_COST)
        queues.redis.set(key, "", ex=HINT_KEPT, nx=True)
    queues.ensure(
        f"hint-{id}-{seat}-{version}",
        "hints.give_hint",
        (id, seat, version),
        service.settings.think_seconds,
        Waiter(id, caller.household),
    )
    return Hint(False, [])


def hint_key(id: str, seat: int, version: int) -> str:
    return f"tabletop:hint:{id}:{seat}:{version}"
