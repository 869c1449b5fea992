"""A house rule that adds a phase to the start of a game, with an event of its own."""

from collections.abc import Iterable

from focus_stacks import Checkerboard, TurnEnded
from tabletop import Action, Event, HouseRule, Phrase, Rng, View, Viewer, event, hookimpl

MIRROR = str.maketrans("12345678", "87654321")
HALF_TURN = str.maketrans("abcdefgh12345678", "hgfedcba87654321")
PROMPTS = {
    "pick": "Swap first: pick one of your pieces.",
    "target": "Now pick the piece to swap it with.",
}


@event("swapped")
class Swapped:
    seat: int
    own: str
    other: str


class OpeningSwap(HouseRule[object]):
    """Each player first swaps one of their pieces with one of the other's. The second may not
    restore the symmetry, so cannot draw by copying every move.
    """

    id = "opening-swap"
    name = "Opening swap"
    rulesets = ("focus-classic",)
    max_seats = 2
    events = (Swapped,)

    def legal(self, state: object, seat: int) -> Iterable[Action]:
        board = Checkerboard.of(state)
        if not is_swapping(state) or seat != board.to_move:
            return super().legal(state, seat)
        stacks = board.stacks
        return [
            Action(f"{own}={other}", f"Swap {own} with {other}", (own, other))
            for own in stacks
            for other in stacks
            if stacks[own][-1] == seat != stacks[other][-1]
            and (board.turn == 0 or not is_symmetric(swapped(board, own, other)))
        ]

    def decide(self, state: object, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        if is_swapping(state):
            return Swapped(seat, *action.split("=")), TurnEnded()
        return super().decide(state, seat, action, rng)

    def evolve(self, state: object, event: Event) -> object:
        if isinstance(event, Swapped):
            board = swapped(Checkerboard.of(state), event.own, event.other)
            return board.highlight(event.own, event.other).state
        return super().evolve(state, event)

    def view(self, state: object, viewer: Viewer) -> View:
        return {**super().view(state, viewer), "swapping": is_swapping(state)}

    def reword(self, phrase: Phrase) -> str:
        return PROMPTS.get(phrase.name, phrase.text) if phrase.view["swapping"] else phrase.text

    def describe(self, event: Event, viewer: Viewer) -> str:
        if isinstance(event, Swapped):
            return f"{self.seat_name(event.seat)} swaps {event.own} with {event.other}."
        return super().describe(event, viewer)


def is_swapping(state: object) -> bool:
    return Checkerboard.of(state).turn < 2


def swapped(board: Checkerboard, one: str, other: str) -> Checkerboard:
    return board.put(one, board.stacks[other]).put(other, board.stacks[one])


def is_symmetric(board: Checkerboard) -> bool:
    """Whether the board, mirrored or turned round, is itself with the colours exchanged."""
    stacks = board.stacks
    return any(
        all(stacks[square.translate(image)] != stack for square, stack in stacks.items())
        for image in (MIRROR, HALF_TURN)
    )


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [OpeningSwap]
