"""Hints and reviews. Workers think; what they find is kept for a while beside the queues."""

from typing import Any

import msgspec
from attrs import frozen

from ...tables.copies import require_fair
from ...tables.log import Log
from ...tables.picture import SeenAction
from ...tables.play import require_turn
from ...tables.refusals import Refused
from ...tables.review import Assessment, Mistake, Point, decisions, report
from ...tables.seating import require_in_play
from ..callers import Caller
from ..core import Service
from ..queues import Waiter
from ..rates import GAME_COST, HINT_COST

ADVISER = "strong"
HINT_KEPT = 3600
REVIEW_KEPT = 30 * 86_400
SLICE_SECONDS = 1.0


@frozen
class Hint:
    ready: bool
    actions: list[SeenAction]


@frozen
class Review:
    ready: bool
    done: int
    total: int
    points: list[Point]
    mistakes: list[Mistake]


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
        "advice.give_hint",
        (id, seat, version),
        service.settings.think_seconds,
        Waiter(id, caller.household),
    )
    return Hint(False, [])


def review(service: Service, caller: Caller, id: str) -> Review:
    """Start a review, or see how far it is. Ask again until it is `ready`."""
    log = service.tables.load(id)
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
    return Review(len(found) >= total, len(found), total, *report(log, found))


def has_review(service: Service, log: Log) -> bool:
    """Whether somebody has asked for one, and what was found is still kept."""
    key = review_key(log.id)
    return log.table.was_played_out and bool(service.queues.redis.exists(key, f"{key}:asked"))


def queue_review(service: Service, log: Log, done: int) -> None:
    queues = service.queues
    job_id = f"review-{log.id}-{done}"
    queues.ensure(job_id, "advice.review_slice", (log.id,), SLICE_SECONDS, queues.background)


def assessments(service: Service, id: str) -> dict[int, Assessment]:
    stored: Any = service.queues.redis.hgetall(review_key(id))
    return {int(at): msgspec.json.decode(raw, type=Assessment) for at, raw in stored.items()}


def hint_key(id: str, seat: int, version: int) -> str:
    return f"tabletop:hint:{id}:{seat}:{version}"


def review_key(id: str) -> str:
    return f"tabletop:review:{id}"
