"""The rules of `focus-classic`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import tanh
from typing import ClassVar, Self, TypeVar

from attrs import evolve, frozen

from tabletop import Action, Event, Outcome, Rng, View, Viewer, option

from .actions import DROPS, move
from .board import STRAIGHT, Board, Stack, distance, squares_from
from .checkerboard import Checkerboard
from .common import BoardGame
from .events import Added, Captured, Dropped, Moved, Passed, Removed, Reserved, Stranded, TurnEnded
from .layouts import CLASSIC_SQUARES, LAYOUTS
from .lessons import CLASSIC_LESSONS
from .puzzle import ClassicPuzzle
from .words import COLOURS, names

MAX_HEIGHT = 5
PIECES_TO_WIN = 10
CAPTURES_TO_WIN = {3: 3, 4: 2}
"""How many from each opponent, by the number of players who play alone."""

MOVES = {
    (source, height): tuple(
        move(source, target)
        for far in range(1, height + 1)
        for target in squares_from(source, STRAIGHT, far)
        if target in CLASSIC_SQUARES
    )
    for source in CLASSIC_SQUARES
    for height in range(1, MAX_HEIGHT + 1)
}
CLASSIC_DROPS = tuple(DROPS[square] for square in CLASSIC_SQUARES)

Tally = TypeVar("Tally", int, Stack)


@frozen
class ClassicOptions:
    max_height: ClassVar[int] = MAX_HEIGHT

    teams: bool = option(
        True, "Partners", help="With four players, Red and Gold play against Black and Blue."
    )
    quiet_turns: int = option(
        200,
        "Turns to a draw",
        help="The game is drawn after this many turns with no piece leaving the board.",
        minimum=2,
        maximum=1000,
    )
    position: ClassicPuzzle | None = option(
        None,
        "Starting position",
        help='For puzzles with two players, as in {"board": {"d4": [1, 0], "e6": [1]}, '
        '"reserves": [1, 0]}. Pieces are listed bottom first: 0 is Red and 1 is Black.',
    )


@frozen(kw_only=True)
class ClassicState(Checkerboard):
    squares: ClassVar[tuple[str, ...]] = CLASSIC_SQUARES

    sides: tuple[tuple[int, ...], ...]
    reserves: tuple[int, ...]
    captives: tuple[Stack, ...]
    """The pieces that each seat has captured."""
    passed: tuple[int, ...] = ()
    """The seats that could not move on their last turn, and have been given nothing since."""
    stranded: tuple[int, ...] = ()

    @property
    def seats(self) -> int:
        return len(self.reserves)

    def side_of(self, seat: int) -> tuple[int, ...]:
        return self.sides[seat % len(self.sides)]

    def _taking(self, seat: int, square: str, pushed_off: Stack) -> tuple[Event, ...]:
        side = self.side_of(seat)
        saved = tuple(Reserved(s, square, pushed_off.count(s)) for s in side if s in pushed_off)
        captives = tuple(piece for piece in pushed_off if piece not in side)
        return (Captured(seat, square, captives), *saved) if captives else saved

    def put(self, square: str, stack: Iterable[int]) -> Self:
        stack = tuple(stack)
        return super().put(square, stack).revived(*stack[-1:])

    def may_move(self, seat: int) -> bool:
        """Whether the seat could move, as far as can be told when it is not its turn."""
        return seat not in self.passed and (self.reserves[seat] > 0 or self.board.holds(seat))

    def revived(self, *seats: int) -> Self:
        if not self.passed:
            return self
        return evolve(self, passed=tuple(seat for seat in self.passed if seat not in seats))


class FocusClassic(BoardGame[ClassicState]):
    """Sid Sackson's Focus, also sold as Domination, for two to four. Move stacks as far as they
    are high, bank your own pieces and capture the rest, until nobody else can move.
    """

    id = "focus-classic"
    name = "Classic Focus"
    manual = "manual/focus-classic.md"
    picture = "manual/pictures/classic-cover.svg"
    max_seats = 4
    events = (Moved, Dropped, Captured, Reserved, Passed, Stranded, TurnEnded, Added, Removed)
    lessons = CLASSIC_LESSONS
    opening = ClassicPuzzle(dict(LAYOUTS[2]))
    options: ClassicOptions

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win or lose together."""
        if self.seats == 4 and self.options.teams:
            return (0, 2), (1, 3)
        return tuple((seat,) for seat in range(self.seats))

    def partnerships(self) -> tuple[tuple[int, ...], ...]:
        return self.sides

    def initial(self) -> ClassicState:
        state = ClassicState(
            board=LAYOUTS[self.seats],
            max_height=MAX_HEIGHT,
            sides=self.sides,
            turns_left=self.options.quiet_turns,
            reserves=(1 if self.seats == 3 else 0,) * self.seats,
            captives=((),) * self.seats,
        )
        if (start := self.options.position) and self.seats == 2:
            board = Board(start.board)
            return evolve(state, board=board, to_move=start.to_move, reserves=start.reserves)
        return state

    def legal(self, state: ClassicState, seat: int) -> Sequence[Action]:
        if seat != state.to_move:
            return ()
        if self._is_placing(state):
            return [DROPS[square] for square in CLASSIC_SQUARES if square not in state.board]
        actions: list[Action] = []
        for square, stack in state.board.items():
            if stack[-1] == seat:
                actions += MOVES[square, min(len(stack), MAX_HEIGHT)]
        if state.reserves[seat]:
            actions += CLASSIC_DROPS
        return actions

    def decide(self, state: ClassicState, seat: int, action: str, rng: Rng) -> Iterator[Event]:
        target = action[-2:]
        if action.startswith("@"):
            landing: Stack = (seat,)
            yield Dropped(seat, target)
        else:
            source = action[:2]
            landing = state.board[source][-distance(source, target) :]
            yield Moved(seat, source, target, len(landing))
        yield from state.captures(seat, target, landing)
        yield TurnEnded()

    def proceed(self, state: ClassicState, rng: Rng) -> Sequence[Event]:
        stuck = state.to_move
        standing = [
            side for side in self.sides if any(s != stuck and state.may_move(s) for s in side)
        ]
        if len(standing) > 1:
            return Passed(stuck), TurnEnded()
        winners = standing[0] if standing else ()
        return (Stranded(tuple(seat for seat in range(self.seats) if seat not in winners)),)

    def evolve(self, state: ClassicState, event: Event) -> ClassicState:
        match event:
            case Moved(seat, source):
                state = state.moved(event)
                return state.revived(seat, *state.board[source][-1:])
            case TurnEnded():
                return state.next_turn()
            case Dropped(seat):
                reserves = _added(state.reserves, seat, -1)
                return evolve(state.dropped(event), reserves=reserves).revived(seat)
            case Captured(seat, square, pieces):
                state = state.pushed_off(square, len(pieces), self.options.quiet_turns)
                return evolve(state, captives=_added(state.captives, seat, pieces))
            case Reserved(seat, square, count):
                state = state.pushed_off(square, count, self.options.quiet_turns)
                return evolve(state, reserves=_added(state.reserves, seat, count)).revived(seat)
            case Passed(seat) if seat not in state.passed:
                return evolve(state, passed=(*state.passed, seat))
            case Stranded(seats):
                return evolve(state, stranded=seats)
            case Added() | Removed():
                return state.restacked(event)
        return state

    def outcome(self, state: ClassicState) -> Outcome | None:
        if state.stranded:
            winners = [seat for seat in range(self.seats) if seat not in state.stranded]
            return Outcome(winners, f"{names(state.stranded)} cannot move")
        if (each := CAPTURES_TO_WIN.get(len(self.sides))) is not None:
            for seat, captives in enumerate(state.captives):
                if len(captives) + state.reserves[seat] >= PIECES_TO_WIN:
                    return Outcome([seat], f"{COLOURS[seat]} took ten pieces off the board")
                if all(captives.count(s) >= each for s in range(self.seats) if s != seat):
                    return Outcome([seat], f"{COLOURS[seat]} captured {each} from each opponent")
        if state.turns_left <= 0:
            return Outcome([], f"No piece left the board in {self.options.quiet_turns} turns")
        return None

    def view(self, state: ClassicState, viewer: Viewer) -> View:
        return {
            **super().view(state, viewer),
            "reserves": list(state.reserves),
            "captured": [len(captives) for captives in state.captives],
            "captured_from": [list(map(c.count, range(self.seats))) for c in state.captives],
            "placing": self._is_placing(state),
        }

    def evaluate(self, state: ClassicState, seat: int) -> float:
        """The side's pieces held, reserves and captures, against those of its strongest rival."""
        # Where captures can win the game they are worth more than the piece that they remove.
        prize = 3 if len(self.sides) > 2 else 0.5
        worth = [
            3 * reserves + prize * len(captives)
            for reserves, captives in zip(state.reserves, state.captives, strict=True)
        ]
        for stack in state.board.values():
            worth[stack[-1]] += len(stack)
        totals = {side: sum(worth[s] for s in side) for side in self.sides}
        own = totals.pop(state.side_of(seat))
        return tanh((own - max(totals.values())) / 24)

    def _is_placing(self, state: ClassicState) -> bool:
        """Whether the seat to move has yet to place its thirteenth piece."""
        return self.seats == 3 and state.turn < 3 and state.reserves[state.to_move] > 0


def _added(by_seat: tuple[Tally, ...], seat: int, more: Tally) -> tuple[Tally, ...]:
    return tuple(tally + more if each == seat else tally for each, tally in enumerate(by_seat))
