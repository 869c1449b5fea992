"""The rules of `focus-stacks`."""

from collections.abc import Sequence
from math import tanh

from attrs import evolve, frozen

from tabletop import Action, Event, Outcome, Rng, View, Viewer, option

from .actions import END, move
from .board import DIAGONAL, SQUARES, STRAIGHT, Board, squares_from
from .checkerboard import Checkerboard
from .common import BoardGame
from .events import Added, Captured, Moved, Passed, Removed, Stopped, TurnEnded
from .lessons import STACKS_LESSONS
from .puzzle import Puzzle
from .words import COLOURS

HOME_RANKS = {"1": 0, "2": 0, "7": 1, "8": 1}
STEPS = {
    source: tuple(move(source, target) for target in squares_from(source, STRAIGHT + DIAGONAL, 1))
    for source in SQUARES
}


@frozen
class StacksOptions:
    quiet_turns: int = option(
        20,
        "Turns to stalemate",
        help="After this many turns with no capture, whoever has lost fewer checkers wins.",
        minimum=2,
        maximum=200,
        presets={20: "Standard", 40: "Long"},
    )
    max_height: int = option(
        5,
        "Tallest stack",
        help="A higher stack loses checkers from the bottom.",
        minimum=3,
        maximum=8,
    )
    position: Puzzle | None = option(
        None,
        "Starting position",
        help='For puzzles, as in {"board": {"d4": [1, 0], "e6": [1]}, "to_move": 0}. '
        "Checkers are listed bottom first: 0 is Red and 1 is Black.",
    )


@frozen(kw_only=True)
class StacksState(Checkerboard):
    lost: tuple[int, int] = (0, 0)

    @property
    def steps_left(self) -> int:
        """How many more steps the moving stack may take at its present height."""
        return len(self.board[self.path[-1]]) - (len(self.path) - 1) if self.path else 0

    def sweep(self) -> Outcome | None:
        """The win of a seat that holds every stack."""
        if not self.board:  # Only a house rule can clear it.
            return Outcome([], "No checker is left")
        stacks = iter(self.board.values())
        holder = next(stacks)[-1]
        for stack in stacks:
            if stack[-1] != holder:
                return None
        return Outcome([holder], f"{COLOURS[holder]} holds every stack")

    def stalemate(self) -> Outcome | None:
        """The result once the quiet turns have run out."""
        if self.turns_left > 0:
            return None
        fewer, more = sorted(self.lost)
        if fewer == more:
            return Outcome([], "Stalemate, with equal losses")
        winner = self.lost.index(fewer)
        reason = f"Stalemate, and {COLOURS[winner]} lost fewer checkers: {fewer} to {more}"
        return Outcome([winner], reason)


class FocusStacks(BoardGame[StacksState]):
    """Pile checkers into stacks on a checkerboard. The taller a stack grows, the farther it
    runs. Get on top of every stack to win.
    """

    id = "focus-stacks"
    name = "Checkerboard Focus"
    manual = "manual/focus-stacks.md"
    picture = "manual/pictures/stacks-cover.svg"
    events = (Moved, Captured, Stopped, Passed, TurnEnded, Added, Removed)
    lessons = STACKS_LESSONS
    opening = Puzzle({sq: (HOME_RANKS[sq[1]],) for sq in SQUARES if sq[1] in HOME_RANKS})
    options: StacksOptions

    def initial(self) -> StacksState:
        start = self.options.position or self.opening
        return StacksState(
            board=Board(start.board),
            to_move=start.to_move,
            turns_left=self.options.quiet_turns,
            max_height=self.options.max_height,
        )

    def legal(self, state: StacksState, seat: int) -> Sequence[Action]:
        if seat != state.to_move:
            return ()
        if state.path:
            return (*STEPS[state.path[-1]], END) if state.steps_left > 0 else ()
        steps: list[Action] = []
        for square, stack in state.board.items():
            if stack[-1] == seat:
                steps += STEPS[square]
        return steps

    def decide(self, state: StacksState, seat: int, action: str, rng: Rng) -> Sequence[Event]:
        if action == END.text:
            return Stopped(seat), TurnEnded()
        source, target = action.split("-")
        stack = state.board[source]
        return Moved(seat, source, target, len(stack)), *state.captures(seat, target, stack)

    def proceed(self, state: StacksState, rng: Rng) -> Sequence[Event]:
        # Only a house rule can leave a seat with no first step. A pass is a quiet turn, so
        # even a game in which nobody can move comes to an end.
        return (TurnEnded(),) if state.path else (Passed(state.to_move), TurnEnded())

    def evolve(self, state: StacksState, event: Event) -> StacksState:
        match event:
            case Moved():
                return state.moved(event)
            case TurnEnded():
                return state.next_turn()
            case Stopped():
                return evolve(state, carried=0)
            case Captured(_, square, checkers):
                lost = state.lost[0] + checkers.count(0), state.lost[1] + checkers.count(1)
                state = state.pushed_off(square, len(checkers), self.options.quiet_turns)
                return evolve(state, lost=lost)
            case Added() | Removed():
                return state.restacked(event)
        return state

    def outcome(self, state: StacksState) -> Outcome | None:
        return state.sweep() or state.stalemate()

    def view(self, state: StacksState, viewer: Viewer) -> View:
        moving = None
        if state.path:
            moving = {
                "square": state.path[-1],
                "steps_taken": len(state.path) - 1,
                "steps_left": state.steps_left,
                "has_captured": not state.quiet,
            }
        return {**super().view(state, viewer), "lost": list(state.lost), "moving": moving}

    def evaluate(self, state: StacksState, seat: int) -> float:
        """Checkers held, and a lead in losses, which counts for more as stalemate nears."""
        held = total = 0
        for stack in state.board.values():
            total += len(stack)
            if stack[-1] == seat:
                held += len(stack)
        lead = state.lost[1 - seat] - state.lost[seat]
        nearness = 1 - state.turns_left / self.options.quiet_turns
        share = 2 * held / total - 1 if total else 0
        return tanh(1.5 * share + tanh(lead / 2) * (0.2 + nearness**2))
