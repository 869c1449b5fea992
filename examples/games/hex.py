from attrs import frozen

from tabletop import Action, Outcome, hookimpl
from tabletop.kit import Board, Grid, KitRuleset

GRID = Grid.hex(11)
SIDES = [(GRID.rows[0], GRID.rows[-1]), (GRID.columns[0], GRID.columns[-1])]
PLACINGS = {cell: Action(cell) for cell in GRID.cells}


@frozen
class State:
    stones: tuple[str, ...] = ()  # In the order played, so every other one is Red's.


class Hex(KitRuleset):
    """Take turns to place a stone. Join your two sides of the board to win."""

    id = "hex"
    name = "Hex"
    secrets = False

    def initial(self):
        return State()

    def legal(self, state, seat):
        taken = set(state.stones)
        return [PLACINGS[c] for c in GRID.cells if c not in taken] if len(taken) % 2 == seat else []

    def evolve(self, state, event):
        return State((*state.stones, event.action))

    def outcome(self, state):
        seat = (len(state.stones) - 1) % 2
        chain = GRID.group(state.stones[-1], set(state.stones[seat::2])) if state.stones else set()
        if all(chain.intersection(side) for side in SIDES[seat]):
            return Outcome([seat], f"{self.seat_name(seat)} has joined both sides")
        return None

    def scene(self, view, viewer):
        stones = {cell: number % 2 for number, cell in enumerate(view["stones"])}
        yield Board(GRID, stones, highlight=view["stones"][-1:], sides=(0, 1, 0, 1))
        yield "Join the two sides of your colour."


@hookimpl
def tabletop_rulesets():
    return [Hex]
