"""Checks of what a position offers: its actions, or its outcome."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..rules.choices import Choose, Family
from ..rules.game import Position
from ..rules.values import Action, Outcome, is_for_seats
from .faults import Fault


def check_actions(position: Position) -> None:
    if position.outcome is not None:
        _check_outcome(position.outcome, position.game.seats)
    for seat in position.to_act:
        check_listed(position.legal(seat), f"Seat {seat}")


def check_listed(actions: Sequence[Action], whose: str) -> None:
    for action in actions:
        _check_form(action)
    for text, count in Counter(action.text for action in actions).most_common(1):
        if count > 1:
            raise Fault("actions", f"{whose} has {count} actions with the text {text!r}.")
    _check_picks(actions)
    for family in actions:
        if isinstance(family, Family):
            _check_family(family, [action for action in actions if action is not family])


def _check_outcome(outcome: object, seats: int) -> None:
    if not isinstance(outcome, Outcome):
        raise Fault("ending", f"`outcome` must give an Outcome or None, not {outcome!r}.")
    winners = outcome.winners
    if len(set(winners)) < len(winners) or not set(winners) <= set(range(seats)):
        raise Fault("ending", f"The winners {winners} must be distinct seats, counted from 0.")
    if not _is_text(outcome.reason):
        raise Fault("ending", "An outcome needs a reason, as text.")
    if not is_for_seats(outcome, seats):
        raise Fault("ending", f"{outcome!r} needs a score or a place, from 1, for each seat.")
    if winners and outcome.places and not any(outcome.places[seat] == 1 for seat in winners):
        raise Fault(
            "ending",
            f"No winner of {outcome!r} is in first place. If the highest score is not the best, "
            "give `places`, or use `Outcome.by_score`.",
        )


def _check_form(action: object) -> None:
    if not isinstance(action, Action):
        raise Fault("actions", f"`legal` must list Actions, not {action!r}.")
    if not (_is_text(action.text) and _is_text(action.label)):
        raise Fault("actions", f"{action!r} needs a text and a label, both strings.")
    if not (isinstance(action.picks, tuple) and action.picks and all(map(_is_text, action.picks))):
        raise Fault("actions", f"The picks of {action!r} must be a tuple of one or more strings.")


def _check_family(family: Family, others: Sequence[Action]) -> None:
    at_once = family.items if isinstance(family, Choose) and family.picks == (family.verb,) else ()
    for other in others:
        if family.member(other.text):
            raise Fault("actions", f"{other.text!r} is both an action and a choice of {family!r}.")
        if other.picks[0] in at_once:
            raise Fault(
                "actions",
                f"The page cannot reach {other.text!r}: a click on {other.picks[0]!r} chooses it "
                f"for {family.verb!r}. Make both a `Choose`, or give one of them other picks.",
            )


def _check_picks(actions: Sequence[Action]) -> None:
    # Sorting puts a prefix directly before something that it is a prefix of.
    for short, long in pairwise(sorted(actions, key=lambda action: action.picks)):
        if long.picks[: len(short.picks)] == short.picks:
            raise Fault(
                "actions",
                f"The page cannot reach {long.text!r} by its picks {long.picks}: "
                f"it submits {short.text!r} as soon as {short.picks} are picked.",
            )


def _is_text(value: object) -> bool:
    return isinstance(value, str) and value != ""
