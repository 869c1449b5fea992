"""The bot's opinion of any one position: in an analysis, or after a move tried in a review."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec
from attrs import frozen

from tabletop import Rng, Viewer
from tabletop.extend import Caller, Job, Log, Refused, SeenAction, Service, ask_bot, show_table

from .report import rounded, scores
from .turns import MAX_TRIED, try_turn

KEPT_SECONDS = 3600
COST = 5
"""Of the bots' work that an address may ask for."""


@frozen
class Estimate:
    ready: bool
    actions: tuple[SeenAction, ...] = ()
    """The bot's best turn for the first seat that is to act."""
    chances: tuple[float, ...] | None = None


def of_analysis(service: Service, caller: Caller, id: str, at: int) -> Estimate:
    """For anyone who can read the analysis. A game has none, so nobody gets help in one."""
    log = service.tables.load(id)
    if not show_table(service, caller, log, at).analysis:
        raise Refused("not-now", "This table is a game. Make an analysis of it first.")
    if log.table.replay_only:
        raise Refused("not-now", "This analysis was made under older rules.")
    if not (moment := log.tables[at].moment).version:
        raise Refused("bad-field", "The game has not been set up at that version.", "at")
    if not moment.to_act:
        return Estimate(True, (), scores(moment.position.outcome, log.game.seats))
    return estimate(service, caller, log, moment.version)


def estimate(
    service: Service, caller: Caller, log: Log, at: int, seat: int = 0, tried: Sequence[str] = ()
) -> Estimate:
    """Of a position, or of where a seat's actions lead from it. Ask again until it is `ready`."""
    redis, key = service.queues.redis, estimate_key(log.id, at, tried)
    if found := redis.get(key):
        return msgspec.json.decode(found, type=Estimate)
    if found is None:
        service.rates.bot_work(caller, COST)
        redis.set(key, "", ex=KEPT_SECONDS, nx=True)
    service.enqueue(ESTIMATE, "-".join(key.split(":")[2:]), log.id, at, seat, list(tried))
    return Estimate(False)


def estimate_key(id: str, at: int, tried: Sequence[str]) -> str:
    return f"tabletop:estimate:{id}:{at}:{sha256(msgspec.json.encode(tried)).hexdigest()[:16]}"


def _work_out(service: Service, id: str, at: int, seat: int, tried: list[str]) -> None:
    start = service.tables.load(id).tables[at].moment.position
    position, rng, forced = try_turn(start, seat, tried).position, Rng(0), list[SeenAction]()
    # A bot does not think about a forced move, so it has no chances to give for one.
    while position.to_act and len(forced) < MAX_TRIED:
        only, *others = position.candidates(position.to_act[0])
        if others:
            break
        forced.append(SeenAction.of(only))
        position, _ = position.play(position.to_act[0], only.text, rng)
    if position.outcome:
        found = Estimate(True, tuple(forced[:1]), scores(position.outcome, position.game.seats))
    else:
        seconds = min(service.settings.think_seconds, ESTIMATE.seconds)
        advice = ask_bot(service, position, Viewer(position.to_act[0], revealed=True), seconds)
        found = Estimate(True, tuple(forced[:1]) or advice.actions, rounded(advice.plan.chances))
    key = estimate_key(id, at, tried)
    service.queues.redis.set(key, msgspec.json.encode(found), ex=KEPT_SECONDS)


# One page may ask for many, and none of them must hold up anybody's game.
ESTIMATE = Job("estimate", _work_out, 0.5, "overflow")
