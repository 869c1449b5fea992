"""The example Hex on a smaller board."""

from attrs import frozen

from tabletop import Action, Outcome, hookimpl
from tabletop.kit import Grid, KitRuleset

GRID = Grid.hex(7)
SIDES = [(GRID.rows[0], GRID.rows[-1]), (GRID.columns[0], GRID.columns[-1])]
PLACINGS = {cell: Action(cell) for cell in GRID.cells}


@frozen
class State:
    stones: tuple[str, ...] = ()  # In the order played, so every other one is Red's.


class Hex(KitRuleset):
    """Take turns to place a stone. Join your two sides of the board to win."""

    id = "hex-7"
    name = "Hex, 7 by 7"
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


@hookimpl
def tabletop_rulesets():
    return [Hex]
