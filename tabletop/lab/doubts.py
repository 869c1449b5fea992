"""Signs that a variant's results say more about the bots than about its rules."""

from collections.abc import Sequence

from .bouts import UNTRAINED, Bout
from .contest import Variant

FEWEST_GAMES = 10
RARELY = 0.2
"""A new way to end that decides fewer of the games than this is hardly being played for."""


def doubt(variant: Variant, bouts: Sequence[Bout]) -> str | None:
    games, rules = len(bouts), variant.name
    decided = sum(bout.effects.decided for bout in bouts)
    if variant.goal != "known":
        if {level.removeprefix(UNTRAINED) for level in bouts[0].levels} == {"random"}:
            return f"Random bots do not play for the goal of {rules}, or for any other."
        if games >= FEWEST_GAMES and decided < RARELY * games:
            return (
                f"The bots do not seem to play for the goal of {rules}: it decided {decided} of "
                f"{games} games. Or it may just be easy to stop."
            )
        if variant.goal == "untold" and not variant.is_trained:
            return (
                f"The bots may not play for the goal of {rules}. It has no `evaluate`, so they "
                "see its ending only when that is a few actions away."
            )
    is_offered = any(bout.effects.added for bout in bouts)
    if games >= FEWEST_GAMES and is_offered and not any(bout.effects.played for bout in bouts):
        return f"The bots never played an action that {rules} adds."
    return None
