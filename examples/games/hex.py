from attrs import frozen

from tabletop import Action, Outcome, hookimpl
from tabletop.kit import Board, Grid, KitRuleset


@frozen
class State:
    stones: tuple[str, ...] = ()  # In the order played, so every other one is Red's.


class Hex(KitRuleset):
    """Take turns to place a stone. Join your two sides of the board to win."""

    id = "hex"
    name = "Hex"
    secrets = False
    grid = Grid.hex(11)
    placings = tuple(map(Action, grid.cells))

    def initial(self):
        return State()

    def legal(self, state, seat):
        taken = set(state.stones)
        return [a for a in self.placings if a.text not in taken] if len(taken) % 2 == seat else []

    def evolve(self, state, event):
        return State((*state.stones, event.action))

    def outcome(self, state):
        seat = (len(state.stones) - 1) % 2
        own, lines = set(state.stones[seat::2]), self.grid.columns if seat else self.grid.rows
        chain = self.grid.group(state.stones[-1], own) if own else set()
        if chain.intersection(lines[0]) and chain.intersection(lines[-1]):
            return Outcome([seat], f"{self.seat_name(seat)} has joined both sides")
        return None

    def scene(self, view, viewer):
        stones = {cell: number % 2 for number, cell in enumerate(view["stones"])}
        yield Board(self.grid, stones, highlight=view["stones"][-1:], sides=(0, 1, 0, 1))
        yield "Join the two sides of your colour."


@hookimpl
def tabletop_rulesets():
    return [Hex]
