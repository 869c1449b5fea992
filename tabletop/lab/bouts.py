"""One game between bots, in a form that JSON can carry from one worker to the next."""

from typing import TypeAlias

from attrs import field, frozen

from ..rules.events import StoredEvent
from ..rules.registry import Setup
from .effects import Effects

UNTRAINED = "untrained:"
"""Before a level, it keeps that seat from using what was learnt."""


Move: TypeAlias = tuple[int, str, str]
"""A seat, its action, and the seed of any luck in it: enough to play it again."""


@frozen
class Ending:
    """`reason` is None for a game that was stopped at its limit."""

    winners: tuple[int, ...]
    reason: str | None
    scores: tuple[float, ...] = ()
    places: tuple[int, ...] = ()
    lost: bool = False


@frozen
class Bout:
    """A game and how far it has got. `levels` and `players`, the bots' names, are by seat."""

    setup: Setup
    levels: tuple[str, ...]
    players: tuple[str, ...]
    seconds: float
    seed: int
    max_actions: int
    learnt: tuple[str | None, ...] = ()
    """For each seat, the digest of the weights that it plays with, if any."""
    happened: tuple[tuple[StoredEvent, ...], ...] = ()
    """The events of the setup, then those of each action. They are dropped at the end."""
    actions: int = 0
    turns: int = 1
    first_player: int | None = None
    """The first seat to have a turn alone."""
    ending: Ending | None = None
    moves: tuple[Move, ...] = ()
    effects: Effects = field(factory=Effects)

    @property
    def setup_seed(self) -> str:
        return f"{self.seed}/setup"
