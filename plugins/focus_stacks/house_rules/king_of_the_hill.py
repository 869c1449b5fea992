"""A house rule that adds a way to win, marks it on the board and tells bots of it."""

from focus_stacks import Checkerboard
from tabletop import HouseRule, Mark, Outcome, Phrase, View, Viewer, hookimpl

HILL = ("d4", "e4", "d5", "e5")


class KingOfTheHill(HouseRule[object]):
    """You also win if you hold a full-height stack on one of the four centre squares, and still
    hold it after your opponent's reply.
    """

    id = "king-of-the-hill"
    name = "King of the hill"
    rulesets = ("focus-stacks",)

    def outcome(self, state: object) -> Outcome | None:
        board = Checkerboard.of(state)
        reply_is_over = board.turn > 0 and not board.path
        if reply_is_over and board.to_move in kings(board):
            return Outcome([board.to_move], f"{self.seat_name(board.to_move)} held the hill")
        return super().outcome(state)

    def view(self, state: object, viewer: Viewer) -> View:
        return {**super().view(state, viewer), "hill": list(HILL)}

    def marks(self, state: object, viewer: Viewer) -> list[Mark]:
        hill = (Mark(square, "The hill", shape="star") for square in HILL)
        return [*super().marks(state, viewer), *hill]

    def reword(self, phrase: Phrase) -> str:
        if phrase.name == "goal":
            return f"{phrase.text} Holding a full stack on the hill wins too."
        return phrase.text

    def note(self, state: object, viewer: Viewer) -> str:
        board = Checkerboard.of(state)
        waiting = 1 - board.to_move
        if waiting in kings(board):
            return f"{self.seat_name(waiting)} wins unless that stack is taken this turn."
        return ""

    def evaluate(self, state: object, seat: int) -> float:
        seats = kings(Checkerboard.of(state))
        threat = (seat in seats) - (1 - seat in seats)
        return 0.7 * (super().evaluate(state, seat) or 0) + 0.3 * threat


def kings(board: Checkerboard) -> list[int]:
    """The seats that hold a full stack on the hill."""
    stacks, full = board.stacks, board.max_height
    return [stacks[square][-1] for square in HILL if len(stacks[square]) == full]


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [KingOfTheHill]
