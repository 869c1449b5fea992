"""What a house rule may know of the game's state. It is public, and the state is not."""

from typing import Self

from attrs import evolve

from .cards import Card, Colour
from .plays import Play, Pyramid
from .state import State


class PyramidBoard:
    """A position of `focus-icehouse`. It never changes: `add` gives a new one.

    It shows every secret, so ask `viewer.sees(seat)` before a view, note or mark depends on one.

    >>> from tabletop.testing import Match
    >>> board = PyramidBoard.of(Match("focus-icehouse").position.state)
    >>> board.add(Pyramid(0, "red", 2)).pyramids
    (Pyramid(owner=0, colour='red', size=2),)
    """

    __slots__ = ("_state",)
    _state: State

    @classmethod
    def of(cls, state: object) -> Self:
        if not isinstance(state, State):
            raise TypeError(f"{type(state).__name__} is not the state of pyramid Focus")
        board = cls()
        board._state = state
        return board

    @property
    def state(self) -> object:
        """The state to give back to the game."""
        return self._state

    @property
    def pyramids(self) -> tuple[Pyramid, ...]:
        """Everyone's, in order of owner, colour and size."""
        return self._state.pyramids

    @property
    def cards(self) -> tuple[Card, ...]:
        """The deck's distinct cards. Everywhere else, a card is its number in this list."""
        return self._state.cards

    @property
    def draw_pile(self) -> tuple[int, ...]:
        """The cards that are left to draw. They have no order."""
        return self._state.deck

    @property
    def goal(self) -> int:
        """How many large pyramids of the Focus colour win."""
        return self._state.goal

    @property
    def turn(self) -> int:
        """0 while Focus cards are chosen, and then from 1."""
        return self._state.turn

    @property
    def caster(self) -> int | None:
        """Whose turn it is; None before the first."""
        return self._state.caster

    @property
    def spell(self) -> Play | None:
        """The play that is waiting for the others to pass or interrupt."""
        return self._state.spell

    def hand(self, seat: int) -> tuple[int, ...]:
        """The numbers of the seat's cards."""
        return self._state.wizards[seat].hand

    def focus(self, seat: int) -> Colour | None:
        """The seat's Focus colour, once it is chosen."""
        focus = self._state.wizards[seat].focus
        return focus.colour if focus else None

    def is_to_play(self, seat: int) -> bool:
        """Whether it is the seat's turn, and its card is still to be played."""
        return self._state.is_to_play(seat)

    def add(self, pyramid: Pyramid) -> Self:
        return self.of(self._state.added(pyramid))

    def remove(self, pyramid: Pyramid) -> Self:
        return self.of(self._state.removed(pyramid))

    def with_goal(self, goal: int) -> Self:
        if goal < 1:
            raise ValueError(f"the goal is at least one pyramid, not {goal}")
        return self.of(evolve(self._state, goal=goal))
