from tabletop import Action, Outcome, Ruleset, event, hookimpl

MARKS = "XO"
CELLS = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@event("marked")
class Marked:
    seat: int
    cell: str


class TicTacToe(Ruleset):
    """Take turns to mark a square. Three in a row wins."""

    id = "tic-tac-toe"
    name = "Tic-tac-toe"
    events = (Marked,)
    secrets = False
    template = "board.html"
    stylesheet = "board.css"
    manual = "rules.md"
    picture = "picture.svg"

    def seat_name(self, seat):
        return MARKS[seat]

    def initial(self):
        return ("",) * 9

    def legal(self, board, seat):
        empty = [cell for cell, mark in zip(CELLS, board, strict=True) if not mark]
        to_move = (9 - len(empty)) % 2
        return [Action(cell) for cell in empty] if seat == to_move else []

    def decide(self, board, seat, action, rng):
        return [Marked(seat, action)]

    def evolve(self, board, event):
        index = CELLS.index(event.cell)
        return (*board[:index], MARKS[event.seat], *board[index + 1 :])

    def outcome(self, board):
        for seat, mark in enumerate(MARKS):
            if any(board[a] == board[b] == board[c] == mark for a, b, c in LINES):
                return Outcome([seat], "Three in a row")
        return Outcome([], "The board is full") if all(board) else None

    def view(self, board, viewer):
        return {"cells": dict(zip(CELLS, board, strict=True))}

    def describe(self, event, viewer):
        return f"{MARKS[event.seat]} marks {event.cell}."


@hookimpl
def tabletop_rulesets():
    return [TicTacToe]
