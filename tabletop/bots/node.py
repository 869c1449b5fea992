"""One node of a search tree."""

from typing import TypeAlias

from attrs import Factory, define

from ..rules.game import Position

Scores: TypeAlias = tuple[float, ...]
"""What each seat can expect, from 0 to 1. Partners win together, so teams need no more."""


@define(eq=False)
class Node:
    """What is known of one action, taken by `seat` after those above it."""

    seat: int
    action: str
    children: dict[tuple[int, str], "Node"] = Factory(dict)
    visits: int = 0
    offers: int = 1
    """How often it could have been chosen; after luck, not on every visit to its parent."""
    total: float = 0.0
    """The sum of the seat's scores over all visits."""
    ends_turn: bool = True
    position: Position | None = None
    """Where the action leads, if no chance has a part in that."""
    untried: list[str] | None = None
    """With a position, the actions that have no child yet, the most hopeful last."""
    first: Scores = ()
    """The scores of its first visit."""
    best: Scores = ()
    """The scores under best play, as far as the tree shows it."""
    proof: int | None = None
    """If `best` is certain, the number of actions from here to the end of the game."""
    later: dict[tuple[int, str], list[float]] = Factory(dict)
    """For each action played at any time below it: how often, and the sum of that seat's scores."""

    def back_up(self) -> None:
        """Bring `best` and `proof` up to date with the children. It needs a position."""
        children = self.children.values()
        choice = max(children, key=lambda child: (child.best[child.seat], child.proof is not None))
        seat = choice.seat
        if choice.proof is not None and (
            choice.best[seat] == 1
            or (not self.untried and all(child.proof is not None for child in children))
        ):
            self.proof = choice.proof + 1
        # The actions tried so far may all be bad ones.
        stands = self.untried and self.first[seat] > choice.best[seat]
        self.best = self.first if stands else choice.best
