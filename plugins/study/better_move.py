"""Judging a turn that is tried in place of one that a review has marked."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from tabletop.extend import Caller, Decision, Log, Refused, Service, decisions

from .estimates import estimate
from .report import MISTAKE
from .reviews import assessments
from .turns import TriedTurn, try_turn


@frozen
class JudgedTurn:
    seat: int
    turn: TriedTurn
    verdict: Literal["unfinished", "thinking", "best", "good", "played", "worse", "unclear"]


def judge(service: Service, caller: Caller, log: Log, at: int, tried: Sequence[str]) -> JudgedTurn:
    known = assessments(service, log.id).get(at) if log.table.was_played_out else None
    decision = next((each for each in decisions(log) if each.before.version == at), None)
    if not (decision and known and known.chances and known.better):
        raise Refused("bad-field", "The review knows no better move at that position.", "at")
    seat, turn = decision.seat, try_turn(decision.before.position, decision.seat, tried)
    if not turn.is_whole:
        return JudgedTurn(seat, turn, "unfinished")
    better = [action.action for action in known.better]
    if _leads_to(decision, better, turn):
        return JudgedTurn(seat, turn, "best")
    if _was_played(log, decision, tried, turn):
        return JudgedTurn(seat, turn, "played")
    after = estimate(service, caller, log, at, seat, tried)
    if not after.chances:
        return JudgedTurn(seat, turn, "unclear" if after.ready else "thinking")
    loss = known.chances[seat] - after.chances[seat]
    return JudgedTurn(seat, turn, "good" if loss < MISTAKE / 2 else "worse")


def _was_played(log: Log, decision: Decision, tried: Sequence[str], turn: TriedTurn) -> bool:
    played = [log.changes[play.version].action for play in decision.plays]
    return played[: len(tried)] == list(tried) or turn.position == decision.plays[-1].position


def _leads_to(decision: Decision, actions: Sequence[str], turn: TriedTurn) -> bool:
    """A bot's plan may go on past the end of the decision."""
    turns = (
        try_turn(decision.before.position, decision.seat, actions[:n])
        for n in range(len(actions) + 1)
    )
    whole = next((each for each in turns if each.is_whole), None)
    return whole is not None and whole.position == turn.position
