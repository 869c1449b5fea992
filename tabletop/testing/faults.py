"""What a check found, and how it is told to the plugin's author."""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from ..rules.bot import Bot
from ..rules.game import Game
from ..rules.house_rule import HouseRule
from ..rules.options import shown_options
from ..rules.ruleset import Rules, Ruleset
from ..rules.values import Viewer

Check: TypeAlias = Literal[
    "names",
    "errors",
    "ending",
    "actions",
    "purity",
    "events",
    "repeatability",
    "views",
    "secrets",
    "pages",
    "bots",
    "lessons",
]
_LONGEST_LISTING = 60
_CORE_CLASSES = {*Ruleset.__mro__, *HouseRule.__mro__, *Bot.__mro__}


class SeatAction(NamedTuple):
    seat: int
    action: str


class Fault(Exception):
    """One broken promise, at the position in hand."""

    def __init__(self, check: Check, problem: str) -> None:
        super().__init__(problem)
        self.check = check


class CheckFailed(AssertionError):
    """An `AssertionError` that prints the shortest game found to show a fault.

    `check` is the check's name. `seed` and `actions`, a list of `(seat, text)`, give that game
    again in a `Match` with the seats and options that are printed.
    """

    def __init__(self, fault: Fault, game: Game, seed: int, actions: Sequence[SeatAction]) -> None:
        self.check: str = fault.check
        self.seed = seed
        self.actions: list[tuple[int, str]] = list(actions)
        lines = [
            f'{title(game)} fails the check "{fault.check}".',
            str(fault),
            "",
            f"Seed {seed}, {', '.join([f'{game.seats} seats', *_changed_options(game)])}.",
            *_listing(actions),
        ]
        super().__init__("\n".join(lines))


def title(game: Game) -> str:
    rules = " and ".join(game.house_rules)
    return f"{game.ruleset.id} with {rules}" if rules else game.ruleset.id


def classes_of(game: Game) -> list[type[Rules[Any]]]:
    return [type(game.ruleset), *(chosen.rule for chosen in game.chosen)]


def own_classes(cls: type) -> list[type]:
    """The class and those of its bases that a plugin wrote."""
    return [each for each in cls.__mro__ if each not in _CORE_CLASSES]


def name_of(viewer: Viewer) -> str:
    who = "a spectator" if viewer.seat is None else f"seat {viewer.seat}"
    return f"{who} with all revealed" if viewer.revealed else who


def first_difference(one: Any, other: Any, path: str = "view") -> str:
    """Where two unequal JSON values part, as in `view.hands[1]: 3 against 4`."""
    if isinstance(one, dict) and isinstance(other, dict):
        if lone := one.keys() ^ other.keys():
            return f"only one has {path}.{min(lone)}"
        key = next(key for key in one if one[key] != other[key])
        return first_difference(one[key], other[key], f"{path}.{key}")
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        index = next(index for index in range(len(one)) if one[index] != other[index])
        return first_difference(one[index], other[index], f"{path}[{index}]")
    return f"{path}: {one!r:.200} against {other!r:.200}"


def _changed_options(game: Game) -> list[str]:
    owners = [("", game.ruleset.options), *((f"{c.rule.id}.", c.options) for c in game.chosen)]
    return [
        f"{prefix}{name}={json.dumps(value):.80}"
        for prefix, options in owners
        for name, value in shown_options(options).items()
        if value != shown_options(type(options)())[name]
    ]


def _listing(actions: Sequence[SeatAction]) -> list[str]:
    if not actions:
        return ["It shows before the first action."]
    lines = [f"{n:>5}. seat {seat}: {action}" for n, (seat, action) in enumerate(actions, start=1)]
    if len(lines) > _LONGEST_LISTING:
        half = _LONGEST_LISTING // 2
        lines[half:-half] = [f"       ({len(lines) - 2 * half} more)"]
    return ["The shortest game found that shows it:", *lines]
