"""Every move and drop, made once: listing a seat's actions then builds nothing."""

from functools import cache

from tabletop import Action

from .board import SQUARES

END = Action("end", "End turn")
DROPS = {sq: Action(f"@{sq}", f"Drop a reserve on {sq}", ("reserve", sq)) for sq in SQUARES}

_SQUARES = frozenset(SQUARES)


@cache
def move(source: str, target: str) -> Action:
    return Action(f"{source}-{target}", f"{source} to {target}", (source, target))


def route(action: Action) -> tuple[str, str] | None:
    """A move's source and target, which are its first and last picks. None for any other action.

    >>> route(move("e2", "e3")), route(END), route(DROPS["e3"])
    (('e2', 'e3'), None, None)
    """
    source, target = action.picks[0], action.picks[-1]
    is_move = source != target and source in _SQUARES and target in _SQUARES
    return (source, target) if is_move else None
