"""Checks of what the kit takes on trust: a state's annotations, and `may_hold`."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from ..kit.ruleset import KitRuleset
from ..kit.secrecy import ruled_out
from ..rules.converter import Misfit
from ..rules.game import Position
from ..rules.values import Viewer
from .faults import Fault, name_of


def check_kit_state(position: Position, viewers: Iterable[Viewer]) -> None:
    ruleset, state = position.game.ruleset, position.state
    if not isinstance(ruleset, KitRuleset) or type(ruleset).view is not KitRuleset.view:
        return
    if problem := _lost_in_the_view(ruleset, state):
        raise Fault(
            "views",
            f"The state cannot be built again from its view: {problem}. "
            "Annotate each field with exactly what it holds, as in tuple[Pile, ...].",
        )
    for viewer in viewers if position.to_act else ():
        seen = ruleset.state_in(ruleset.view(state, viewer))
        for card in ruled_out(state, seen, partial(ruleset.may_hold, seen)):
            raise Fault("secrets", f"For {name_of(viewer)}, `may_hold` rules out where {card} is.")


def _lost_in_the_view(ruleset: KitRuleset[Any], state: Any) -> str:
    try:
        rebuilt = ruleset.state_in(ruleset.view(state, Viewer(revealed=True)))
    except Misfit as misfit:
        return str(misfit)
    return "" if rebuilt == state else f"{state!r:.300} comes back as {rebuilt!r:.300}"
