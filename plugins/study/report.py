"""What a review says: each side's chances through a game, and where it turned."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from tabletop import Outcome, Viewer
from tabletop.extend import Decision, Log, SeenAction, decisions

MISTAKE = 0.15
"""The least fall in a seat's chances that is marked."""
MARKED = 3
"""How many of each seat's worst moves are marked."""


@frozen
class Assessment:
    """What the bot made of a decision. `better` is empty if it would have played the same."""

    chances: tuple[float, ...] | None = None
    better: tuple[SeenAction, ...] = ()


@frozen
class Point:
    version: int
    chances: tuple[float, ...]


@frozen
class Mistake:
    seat: int
    at: int
    version: int
    loss: float
    played: str
    better: tuple[SeenAction, ...]


def report(log: Log, assessments: Mapping[int, Assessment]) -> tuple[list[Point], list[Mistake]]:
    """Each side's chances through the game, and each seat's worst moves."""
    made = decisions(log)
    judged = [
        (decision, assessment.chances, assessment.better)
        for decision in made
        if (assessment := assessments.get(decision.before.version)) and assessment.chances
    ]
    points = [(decision.before.version, chances) for decision, chances, _ in judged]
    if len(assessments) >= len(made) and not log.table.moment.to_act:
        points.append((log.table.moment.version, scores(log.table.outcome, log.game.seats)))
    mistakes = [
        Mistake(
            decision.seat,
            decision.before.version,
            decision.plays[-1].version,
            round(chances[decision.seat] - after[decision.seat], 3),
            _played(log, decision),
            better,
        )
        for (decision, chances, better), (_, after) in zip(judged, points[1:], strict=False)
        if better and chances[decision.seat] - after[decision.seat] >= MISTAKE
    ]
    return [Point(*point) for point in points], _worst(mistakes, log.game.seats)


def _worst(mistakes: list[Mistake], seats: int) -> list[Mistake]:
    ranked = sorted(mistakes, key=lambda mistake: -mistake.loss)
    by_seat = ([m for m in ranked if m.seat == seat][:MARKED] for seat in range(seats))
    return sorted((m for worst in by_seat for m in worst), key=lambda mistake: mistake.at)


def _played(log: Log, decision: Decision) -> str:
    events = (event for play in decision.plays for event in log.changes[play.version].played)
    return log.game.describe(events, Viewer(revealed=True))


def scores(outcome: Outcome | None, seats: int) -> tuple[float, ...]:
    if not (outcome and (outcome.winners or outcome.lost)):
        return (0.5,) * seats
    return tuple(float(seat in outcome.winners) for seat in range(seats))


def rounded(chances: Sequence[float] | None) -> tuple[float, ...] | None:
    return tuple(round(float(chance), 3) for chance in chances) if chances else None
