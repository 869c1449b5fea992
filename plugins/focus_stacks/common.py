"""What the rulesets of the two games have in common."""

from collections.abc import Iterator
from typing import Any, ClassVar, TypeVar

from attrs import evolve

from tabletop import Action, Event, Ruleset, SetupError, View, Viewer

from .arrangement import arrange
from .checkerboard import Checkerboard
from .puzzle import Puzzle
from .words import COLOURS, sentence

StateT = TypeVar("StateT", bound=Checkerboard)


class BoardGame(Ruleset[StateT]):
    secrets = False
    template = "drawing/table.html"
    stylesheet = "drawing/table.css"
    arrange = staticmethod(arrange)
    opening: ClassVar[Puzzle]
    """Where a game for two starts, unless its options give a `position`."""

    @classmethod
    def prepare(cls, options: Any, seats: int) -> tuple[Any, None]:
        if options.position is None:
            return options, None
        if seats != 2:
            raise SetupError("position", f"A starting position is for two players, not {seats}.")
        return evolve(options, position=options.position.checked(options.max_height)), None

    def position_edits(self) -> Iterator[tuple[Action, Any]]:
        options = self.options
        for action, puzzle in (options.position or self.opening).edits(options.max_height):
            yield action, evolve(options, position=puzzle)

    def seat_name(self, seat: int) -> str:
        return COLOURS[seat]

    def turn(self, state: StateT) -> int:
        return state.turn

    def view(self, state: StateT, viewer: Viewer) -> View:
        return {
            "board": {square: list(stack) for square, stack in state.board.items()},
            "to_move": state.to_move,
            "turns_left": state.turns_left,
            "path": list(state.path or state.last_path),
            "carried": state.carried,
        }

    def describe(self, event: Event, viewer: Viewer) -> str:
        return sentence(event)
