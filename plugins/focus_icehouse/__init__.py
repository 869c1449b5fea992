"""Focus with Icehouse pyramids and a deck of Magic cards."""

from tabletop import hookimpl

from .ruleset import FocusIcehouse


@hookimpl
def tabletop_rulesets() -> list[type[FocusIcehouse]]:
    return [FocusIcehouse]
