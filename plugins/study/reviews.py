"""Reviews. Workers judge a game's decisions, and what they find is kept beside the queues."""

from time import monotonic
from typing import Any

import msgspec
from attrs import frozen

from tabletop import Viewer
from tabletop.extend import Caller, Decision, Job, Log, Refused, Service, ask_bot, decisions

from .report import Assessment, Mistake, Point, report, rounded

KEPT_SECONDS = 30 * 86_400
COST, PAID_SECONDS = 30, 3600
"""Of the bots' work that an address may ask for, and for how long asking again is free."""
DECISION_SECONDS = 0.15
REVIEW_SECONDS = 60
"""A very long game gets less thought for each decision, so that its review fits in this."""


@frozen
class Review:
    ready: bool
    done: int
    total: int
    points: list[Point]
    mistakes: list[Mistake]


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
            service.rates.bot_work(caller, COST)
            service.queues.redis.set(f"{review_key(id)}:asked", "", ex=PAID_SECONDS)
        service.enqueue(REVIEW, f"{id}-{len(found)}", id)
    return Review(len(found) >= total, len(found), total, *report(log, found))


def assessments(service: Service, id: str) -> dict[int, Assessment]:
    stored: Any = service.queues.redis.hgetall(review_key(id))
    return {int(at): msgspec.json.decode(raw, type=Assessment) for at, raw in stored.items()}


def review_key(id: str) -> str:
    return f"tabletop:review:{id}"


def _review_some(service: Service, id: str) -> None:
    """Judge decisions for about a second, then queue the rest behind any live turns."""
    log, stop = service.tables.load(id), monotonic() + REVIEW.seconds
    made, known = decisions(log), assessments(service, id)
    seconds = min(DECISION_SECONDS, REVIEW_SECONDS / len(made))
    found: dict[Any, bytes] = {}
    for decision in made:
        at = decision.before.version
        if at not in known and (not found or monotonic() + seconds < stop):
            found[at] = msgspec.json.encode(_assess(service, log, decision, seconds))
    if found:
        with service.queues.redis.pipeline() as pipeline:
            pipeline.hset(review_key(id), mapping=found)
            pipeline.expire(review_key(id), KEPT_SECONDS)
            pipeline.execute()
    if (done := len(known) + len(found)) < len(made):
        service.enqueue(REVIEW, f"{id}-{done}", id)


def _assess(service: Service, log: Log, decision: Decision, seconds: float) -> Assessment:
    position, seat = decision.before.position.after(()), decision.seat
    if len(position.candidates(seat)) < 2:
        return Assessment()
    advice = ask_bot(service, position, Viewer(seat, revealed=True), seconds)
    played = tuple(log.changes[play.version].action for play in decision.plays)
    same = not played or played[: len(advice.plan.actions)] == advice.plan.actions
    same = same or advice.reached == decision.plays[-1].position
    return Assessment(rounded(advice.plan.chances), () if same else advice.actions)


REVIEW = Job("review", _review_some, 1.0)
