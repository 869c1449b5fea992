"""A house rule that forbids actions because of what has gone before."""

from tabletop import Action, HouseRule

from ..stacks import StacksState


class NoBacktracking(HouseRule[StacksState]):
    """A stack never steps onto a square that it has stood on this turn, its first included."""

    id = "no-backtracking"
    name = "No backtracking"
    rulesets = ("focus-stacks",)

    def legal(self, state: StacksState, seat: int) -> list[Action]:
        actions = super().legal(state, seat)
        return [action for action in actions if action.picks[-1] not in state.path]
