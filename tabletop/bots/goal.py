"""What a table's house rules do to the plain game, as far as a bot can find out."""

from contextlib import suppress
from functools import lru_cache
from statistics import StatisticsError, correlation

from ..rules.errors import PluginError
from ..rules.game import Game, Position
from ..rules.house_rule import overrides
from ..rules.rng import Rng
from ..rules.values import Viewer

_PROBED_ACTIONS, _PROBED_VALUES = 800, 25


def changes(game: Game, *functions: str, known: tuple[str, ...] = ()) -> bool:
    """Whether a house rule, other than the known ones, overrides any of these functions."""
    rules = [choice.rule for choice in game.chosen if choice.rule.id not in known]
    return any(overrides(rule, function) for rule in rules for function in functions)


def ends_plainly(position: Position) -> bool:
    """Whether the plain game would end here, and in the same way."""
    try:
        return position.plain.outcome == position.outcome
    except PluginError:
        return False


def plain_actions(position: Position, seat: int) -> set[str]:
    try:
        return {action.text for action in position.plain.candidates(seat)}
    except PluginError:
        return set()


@lru_cache(maxsize=16)
def learns_choices(game: Game) -> bool:
    """Whether too much is hidden to learn the worth of positions and search on that."""
    return game.ruleset.secrets or game.start(Rng(0))[0].sample(Viewer(0), Rng(0)) is None


def is_reversed(game: Game) -> bool:
    """Whether the goal is turned round: a rule says so, or its evaluation shows it."""
    declared = sum(choice.rule.reverses_goal for choice in game.chosen)
    return declared % 2 == 1 or negates_evaluation(game)


@lru_cache(maxsize=16)
def negates_evaluation(game: Game) -> bool:
    """Whether, in some random play, the table's evaluation runs against the plain game's."""
    if not changes(game, "evaluate"):
        return False
    rng, values = Rng("probe"), set[tuple[float, float]]()
    position, _ = game.start(rng)
    with suppress(PluginError, StatisticsError):
        for _ in range(_PROBED_ACTIONS):
            if position.outcome:
                position, _ = game.start(rng)
                continue
            seat = position.to_act[0]
            position, _ = position.play(seat, rng.choice(position.candidates(seat)).text, rng)
            values.add((position.evaluate(0) or 0, position.plain.evaluate(0) or 0))
            if len(values) >= _PROBED_VALUES:
                break
        # Two or three values may run against each other by luck.
        return len(values) > 4 and correlation(*zip(*values, strict=True)) < -0.8
    return False
