"""A house rule that forbids actions."""

from tabletop import Action, HouseRule

from ..actions import route
from ..stacks import StacksState


class NoDiagonals(HouseRule[StacksState]):
    """Stacks step only along ranks and files."""

    id = "no-diagonals"
    name = "No diagonals"
    rulesets = ("focus-stacks",)

    def legal(self, state: StacksState, seat: int) -> list[Action]:
        return [action for action in super().legal(state, seat) if not is_diagonal(action)]


def is_diagonal(action: Action) -> bool:
    match route(action):
        case source, target:
            return source[0] != target[0] and source[1] != target[1]
    return False
