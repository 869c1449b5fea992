"""House rules that were written once the bots had been tuned. Tune nothing on these."""

from focus_stacks import Checkerboard, route
from tabletop import HouseRule, Outcome, hookimpl


class Sanctuary(HouseRule):
    """No stack lands on a stack of the other side that stands on its own back rank or next to a
    stack of its own side which is at least three high.
    """

    id = name = "sanctuary"
    rulesets = ("focus-stacks",)

    def legal(self, state, seat):
        board, other = Checkerboard.of(state), 1 - seat

        def is_safe(square):
            guards = (board.stacks[each] for each in board.neighbours(square))
            return square[1] == "18"[other] or any(len(s) > 2 and s[-1] == other for s in guards)

        steps = ((action, route(action)) for action in super().legal(state, seat))
        return [
            a for a, way in steps if not (way and board.top(way[1]) == other and is_safe(way[1]))
        ]


class Ring(HouseRule):
    """Begin your turn with stacks on two of c4, c5, f4 and f5, and you win."""

    id = name = "ring"
    rulesets = ("focus-stacks",)

    def outcome(self, state):
        board = Checkerboard.of(state)
        held = sum(board.top(square) == board.to_move for square in ("c4", "c5", "f4", "f5"))
        if held >= 2 and not board.path:
            return Outcome([board.to_move], "Held the ring")
        return super().outcome(state)


class Shore(HouseRule):
    """Have stacks on six squares of the board's outer edge, and you win."""

    id = name = "shore"
    rulesets = ("focus-classic",)

    def outcome(self, state):
        board = Checkerboard.of(state)
        edge = [s[-1] for at, s in board.stacks.items() if at[0] in "ah" or at[1] in "18"]
        for seat in set(edge):
            if edge.count(seat) >= 6:
                return Outcome([seat], "Held the shore")
        return super().outcome(state)


@hookimpl
def tabletop_house_rules():
    return [Sanctuary, Ring, Shore]
