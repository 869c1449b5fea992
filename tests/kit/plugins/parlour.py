"""What the example games leave out: a text, buttons to choose from, copies of a card, and marks."""

from attrs import frozen

from tabletop import Choose, Mark, Number, Text, hookimpl
from tabletop.kit import Board, Cards, Grid, KitRuleset


@frozen
class State:
    said: tuple[str, ...] = ()


class Parlour(KitRuleset):
    id = name = "parlour"
    min_seats = max_seats = 1
    secrets = False

    def initial(self):
        return State()

    def legal(self, state, seat):
        yield Text("say", 20)
        yield Choose("take", ["wood", "clay", "ore"], 2)
        yield Choose("keep", ["guard", "guard", "baron"], 1, 2)
        yield Number("camp", 1, 5, picks=("b2",))

    def evolve(self, state, event):
        return State((*state.said, event.action))

    def outcome(self, state):
        return None

    def marks(self, state, viewer):
        return [Mark("b2", "A well"), Mark("baron", "Wanted")]

    def scene(self, view, viewer):
        return [Board(Grid.hex(3)), Cards(["guard", "guard", "baron"]), *view["said"][-1:]]


@hookimpl
def tabletop_rulesets():
    return [Parlour]
