"""A house rule that forbids actions, and tells the players why."""

from focus_icehouse import COLOURS, Card, Play, PyramidBoard
from tabletop import Action, HouseRule, Phrase, View, Viewer, hookimpl

STASH = 5
SIZES = (1, 2, 3)


class LimitedStash(HouseRule[object]):
    """The table shares five pyramids of each size and colour. A play that needs a sixth cannot be
    made.
    """

    id = "limited-stash"
    name = "Limited stash"
    rulesets = ("focus-icehouse",)
    template = "limited_stash.html"
    stylesheet = "limited_stash.css"

    def legal(self, state: object, seat: int) -> list[Action]:
        board = PyramidBoard.of(state)
        return [action for action in super().legal(state, seat) if is_in_stock(board, action)]

    def view(self, state: object, viewer: Viewer) -> View:
        board = PyramidBoard.of(state)
        stash = {colour: [left(board, colour, size) for size in SIZES] for colour in COLOURS}
        return {**super().view(state, viewer), "stash": stash}

    def reword(self, phrase: Phrase) -> str:
        short = {colour for colour, counts in phrase.view["stash"].items() if min(counts) <= 0}
        if phrase.name == "card" and may_need(phrase.subject, short):
            return f"{phrase.text}, if the stash allows"
        if phrase.name == "discard" and short:
            return "No card of yours can be played with what is left in the stash. Discard one."
        return phrase.text


def left(board: PyramidBoard, colour: str, size: int) -> int:
    return STASH - sum(each.colour == colour and each.size == size for each in board.pyramids)


def is_in_stock(board: PyramidBoard, action: Action) -> bool:
    play = Play.parse(action.text)
    return not (play and play.after) or left(board, play.after.colour, play.after.size) > 0


def may_need(card: Card, colours: set[str]) -> bool:
    """Whether the card could put down a pyramid in one of these colours."""
    puts_down = COLOURS if card.type == "summon" else card.playable_colours
    return card.type != "interrupt" and not colours.isdisjoint(puts_down)


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [LimitedStash]
