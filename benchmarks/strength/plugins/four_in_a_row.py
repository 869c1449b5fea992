"""A game with no secrets and no `evaluate`, on which learning was tuned."""

from attrs import frozen

from tabletop import Action, Outcome, Ruleset, event, hookimpl

COLUMNS, ROWS = 7, 6
DROPS = [Action(str(column)) for column in range(COLUMNS)]


@frozen
class State:
    columns: tuple[tuple[int, ...], ...] = ((),) * COLUMNS
    discs: int = 0
    winner: int | None = None


@event("dropped")
class Dropped:
    seat: int
    column: int


class FourInARow(Ruleset):
    """Drop discs into columns. Four in a line win."""

    id = name = "four-in-a-row"
    secrets = False
    events = (Dropped,)

    def initial(self):
        return State()

    def legal(self, state, seat):
        is_open = (len(column) < ROWS and seat == state.discs % 2 for column in state.columns)
        return [drop for drop, can in zip(DROPS, is_open, strict=True) if can]

    def decide(self, state, seat, action, rng):
        return [Dropped(seat, int(action))]

    def evolve(self, state, event):
        columns = list(state.columns)
        columns[event.column] += (event.seat,)

        def run(across, up):
            x, y, length = event.column + across, len(columns[event.column]) - 1 + up, 0
            while 0 <= x < COLUMNS and 0 <= y < len(columns[x]) and columns[x][y] == event.seat:
                x, y, length = x + across, y + up, length + 1
            return length

        wins = any(run(x, y) + run(-x, -y) >= 3 for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)))
        return State(tuple(columns), state.discs + 1, event.seat if wins else None)

    def outcome(self, state):
        if state.winner is not None:
            return Outcome([state.winner], "Four in a row")
        return Outcome([], "The board is full") if state.discs == COLUMNS * ROWS else None

    def view(self, state, viewer):
        return {"columns": [list(column) for column in state.columns]}

    def describe(self, event, viewer):
        return f"{self.seat_name(event.seat)} drops into column {event.column}."


@hookimpl
def tabletop_rulesets():
    return [FourInARow]
