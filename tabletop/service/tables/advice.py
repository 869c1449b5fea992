"""Hints and reviews. Workers think; what they find is kept for a while beside the queues."""

from typing import Any

import msgspec

from ...tables.log import Log
from ...tables.play import require_turn
from ...tables.refusals import Refused
from ...tables.review import Assessment, decisions, report
from ...tables.seating import require_in_play
from ..core import Service
from ..people.callers import Caller
from ..people.rates import GAME_COST, HINT_COST

ADVISER = "strong"
HINT_KEPT = 3600
REVIEW_KEPT = 30 * 86_400
SLICE_SECONDS = 1.0


def hint(service: Service, caller: Caller, id: str) -> dict[str, Any]:
    """Ask for a hint, or collect it. Ask again until it is `ready`."""
    table, queues = service.logs.load(id).table, service.queues
    seat = caller.require_seat(table)
    require_in_play(table, seat)
    if table.people != (seat,):
        raise Refused("not-yours", "Hints are for games in which your only opponents are bots.")
    require_turn(table.moment, seat)
    version = table.questions[seat].version
    key = hint_key(id, seat, version)
    found = queues.redis.get(key)
    if found:
        return {"ready": True, "actions": msgspec.json.decode(found)}
    if found is None:
        service.rates.bot_work(caller, HINT_COST)
        queues.redis.set(key, "", ex=HINT_KEPT, nx=True)
    queues.ensure(
        queues.background,
        f"hint-{id}-{seat}-{version}",
        "advice.give_hint",
        *(id, seat, version),
        seconds=service.settings.think_seconds,
        at_front=True,
    )
    return {"ready": False, "actions": []}


def review(service: Service, caller: Caller, id: str) -> dict[str, Any]:
    """Start a review, or see how far it is. Ask again until it is `ready`."""
    log = service.logs.load(id)
    caller.seat_at(log.table)
    if not log.table.was_played_out:
        raise Refused("not-now", "A game is reviewed once it is over.")
    if log.table.replay_only:
        raise Refused("not-now", "This game was played under older rules.")
    found, total = assessments(service, id), len(decisions(log))
    if len(found) < total:
        if not service.queues.redis.exists(f"{review_key(id)}:asked"):
            service.rates.bot_work(caller, GAME_COST)
            service.queues.redis.set(f"{review_key(id)}:asked", "", ex=HINT_KEPT)
        queue_review(service, log, len(found))
    return {"ready": len(found) >= total, "done": len(found), "total": total, **report(log, found)}


def queue_review(service: Service, log: Log, done: int) -> None:
    queues = service.queues
    job_id = f"review-{log.id}-{done}"
    queues.ensure(queues.background, job_id, "advice.review_slice", log.id, seconds=SLICE_SECONDS)


def assessments(service: Service, id: str) -> dict[int, Assessment]:
    stored: Any = service.queues.redis.hgetall(review_key(id))
    return {int(at): msgspec.json.decode(raw, type=Assessment) for at, raw in stored.items()}


def hint_key(id: str, seat: int, version: int) -> str:
    return f"tabletop:hint:{id}:{seat}:{version}"


def review_key(id: str) -> str:
    return f"tabletop:review:{id}"
