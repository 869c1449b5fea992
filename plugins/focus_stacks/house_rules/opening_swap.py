"""A house rule that adds a phase to the start of a game."""

from collections.abc import Iterable

from attrs import evolve

from tabletop import Action, Event, HouseRule, Rng, View, Viewer, event

from ..board import FILES, RANKS, Board
from ..classic import ClassicState
from ..events import TurnEnded
from ..words import COLOURS

MIRROR = str.maketrans(RANKS, RANKS[::-1])
HALF_TURN = str.maketrans(FILES + RANKS, FILES[::-1] + RANKS[::-1])


@event("swapped")
class Swapped:
    seat: int
    own: str
    other: str


class OpeningSwap(HouseRule[ClassicState]):
    """Each player first swaps one of their pieces with one of the other's. The second may not
    restore the symmetry, so cannot draw by copying every move.
    """

    id = "opening-swap"
    name = "Opening swap"
    rulesets = ("focus-classic",)
    max_seats = 2
    events = (Swapped,)

    def legal(self, state: ClassicState, seat: int) -> Iterable[Action]:
        if not is_swapping(state) or seat != state.to_move:
            return super().legal(state, seat)
        board = state.board
        return [
            Action(f"{own}={other}", f"Swap {own} with {other}", (own, other))
            for own in board
            for other in board
            if board[own][-1] == seat != board[other][-1]
            and (state.turn == 0 or not is_symmetric(swapped(board, own, other)))
        ]

    def decide(self, state: ClassicState, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        if is_swapping(state):
            return Swapped(seat, *action.split("=")), TurnEnded()
        return super().decide(state, seat, action, rng)

    def evolve(self, state: ClassicState, event: Event) -> ClassicState:
        if isinstance(event, Swapped):
            board = swapped(state.board, event.own, event.other)
            return evolve(state, board=board, path=(event.own, event.other))
        return super().evolve(state, event)

    def view(self, state: ClassicState, viewer: Viewer) -> View:
        return {**super().view(state, viewer), "swapping": is_swapping(state)}

    def describe(self, event: Event, viewer: Viewer) -> str:
        if isinstance(event, Swapped):
            return f"{COLOURS[event.seat]} swaps {event.own} with {event.other}."
        return super().describe(event, viewer)


def is_swapping(state: ClassicState) -> bool:
    return state.turn < 2


def swapped(board: Board, one: str, other: str) -> Board:
    return board.put(one, board[other]).put(other, board[one])


def is_symmetric(board: Board) -> bool:
    """Whether the board, mirrored or turned round, is itself with the colours exchanged."""
    return any(
        all(board[square.translate(image)] != stack for square, stack in board.items())
        for image in (MIRROR, HALF_TURN)
    )
