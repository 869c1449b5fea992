"""A house rule that adds a way to win, shows it on the board and tells bots of it."""

from tabletop import HouseRule, Outcome, View, Viewer

from ..stacks import StacksState
from ..words import COLOURS

HILL = ("d4", "e4", "d5", "e5")


class KingOfTheHill(HouseRule[StacksState]):
    """You also win if you hold a full-height stack on one of the four centre squares, and still
    hold it after your opponent's reply.
    """

    id = "king-of-the-hill"
    name = "King of the hill"
    rulesets = ("focus-stacks",)

    def outcome(self, state: StacksState) -> Outcome | None:
        reply_is_over = state.turn > 0 and not state.path
        if reply_is_over and is_king(state, state.to_move):
            return Outcome([state.to_move], f"{COLOURS[state.to_move]} held the hill")
        return super().outcome(state)

    def view(self, state: StacksState, viewer: Viewer) -> View:
        return {**super().view(state, viewer), "hill": list(HILL)}

    def note(self, state: StacksState, viewer: Viewer) -> str:
        waiting = 1 - state.to_move
        if is_king(state, waiting):
            return f"{COLOURS[waiting]} wins unless that stack is taken this turn."
        return ""

    def evaluate(self, state: StacksState, seat: int) -> float:
        threat = is_king(state, seat) - is_king(state, 1 - seat)
        return 0.7 * (super().evaluate(state, seat) or 0) + 0.3 * threat


def is_king(state: StacksState, seat: int) -> bool:
    stacks = (state.board[square] for square in HILL)
    return any(len(stack) == state.max_height and stack[-1] == seat for stack in stacks)
