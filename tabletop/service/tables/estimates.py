"""The bot's opinion of any one position: in an analysis, or after a move tried in a review."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Literal, TypeAlias

import msgspec
from attrs import frozen

from ...tables.commits import encode
from ...tables.log import Log
from ...tables.picture import SeenAction
from ...tables.refusals import Refused
from ...tables.review import MISTAKE, Decision, decisions
from ...tables.trials import Trial, try_turn
from ..callers import Caller
from ..core import Service
from ..rates import HINT_COST
from .advice import HINT_KEPT, assessments

ESTIMATE_SECONDS = 0.5

Verdict: TypeAlias = Literal["unfinished", "thinking", "best", "good", "played", "worse", "unclear"]


@frozen
class Estimate:
    ready: bool
    actions: tuple[SeenAction, ...] = ()
    """The bot's best turn for the first seat that is to act."""
    chances: tuple[float, ...] | None = None


@frozen
class Attempt:
    seat: int
    trial: Trial
    verdict: Verdict


def estimate(
    service: Service, caller: Caller, log: Log, at: int, seat: int = 0, tried: Sequence[str] = ()
) -> Estimate:
    """Of a position, or of where a seat's actions lead from it. Ask again until it is `ready`."""
    queues, key = service.queues, estimate_key(log.id, at, tried)
    found = queues.redis.get(key)
    if found:
        return msgspec.json.decode(found, type=Estimate)
    if found is None:
        service.rates.bot_work(caller, HINT_COST)
        queues.redis.set(key, "", ex=HINT_KEPT, nx=True)
    job = key.removeprefix("tabletop:").replace(":", "-")
    # One page may ask for many, and none of them must hold up anybody's game.
    arguments = log.id, at, seat, list(tried)
    queues.ensure(job, "advice.estimate", arguments, ESTIMATE_SECONDS, queues.overflow)
    return Estimate(False)


def attempt(service: Service, caller: Caller, log: Log, at: int, tried: Sequence[str]) -> Attempt:
    """Look for a better move than the one played at a position that has been reviewed."""
    known = assessments(service, log.id).get(at) if log.table.was_played_out else None
    decision = next((each for each in decisions(log) if each.before.version == at), None)
    if not (decision and known and known.chances and known.better):
        raise Refused("bad-field", "The review knows no better move at that position.", "at")
    seat, trial = decision.seat, try_turn(decision.before, decision.seat, tried)
    if not trial.is_whole:
        return Attempt(seat, trial, "unfinished")
    better = [action.action for action in known.better]
    if _leads_to(decision, better, trial):
        return Attempt(seat, trial, "best")
    if _was_played(log, decision, tried, trial):
        return Attempt(seat, trial, "played")
    after = estimate(service, caller, log, at, seat, tried)
    if not after.chances:
        return Attempt(seat, trial, "unclear" if after.ready else "thinking")
    loss = known.chances[seat] - after.chances[seat]
    return Attempt(seat, trial, "good" if loss < MISTAKE / 2 else "worse")


def estimate_key(id: str, at: int, tried: Sequence[str]) -> str:
    return f"tabletop:estimate:{id}:{at}:{sha256(encode(tried)).hexdigest()[:16]}"


def _was_played(log: Log, decision: Decision, tried: Sequence[str], trial: Trial) -> bool:
    played = [log.changes[play.version].action for play in decision.plays]
    return played[: len(tried)] == list(tried) or trial.position == decision.plays[-1].position


def _leads_to(decision: Decision, actions: Sequence[str], trial: Trial) -> bool:
    """A bot's plan may go on past the end of the decision."""
    trials = (
        try_turn(decision.before, decision.seat, actions[:n]) for n in range(len(actions) + 1)
    )
    whole = next((each for each in trials if each.is_whole), None)
    return whole is not None and whole.position == trial.position
