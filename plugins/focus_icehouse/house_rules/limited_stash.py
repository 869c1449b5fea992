"""A house rule that forbids actions, and tells the players why."""

from tabletop import Action, HouseRule, View, Viewer

from ..cards import COLOURS, Colour
from ..plays import SIZE_NAMES, Play
from ..state import State

STASH = 5


class LimitedStash(HouseRule[State]):
    """The table shares five pyramids of each size and colour. A play that needs a sixth cannot be
    made.
    """

    id = "limited-stash"
    name = "Limited stash"
    rulesets = ("focus-icehouse",)

    def legal(self, state: State, seat: int) -> list[Action]:
        return [action for action in super().legal(state, seat) if is_in_stock(state, action)]

    def view(self, state: State, viewer: Viewer) -> View:
        stash = {colour: [left(state, colour, size) for size in SIZE_NAMES] for colour in COLOURS}
        return {**super().view(state, viewer), "stash": stash}


def left(state: State, colour: Colour, size: int) -> int:
    return STASH - sum(each.colour == colour and each.size == size for each in state.pyramids)


def is_in_stock(state: State, action: Action) -> bool:
    play = Play.parse(action.text)
    return not (play and play.after) or left(state, play.after.colour, play.after.size) > 0
