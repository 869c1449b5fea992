"""What a computer player is told, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import ClassVar

from attrs import frozen

from . import choices
from .game import Game, Position
from .rng import Rng
from .values import Action, Mark, View, Viewer

LEVELS = ("random", "easy", "casual", "medium", "strong")


class Sight:
    """All that a bot may know: what a person in its seat would."""

    def __init__(
        self, position: Position, viewer: Viewer, history: Callable[[], Sequence[str]] = tuple
    ) -> None:
        if viewer.seat is None:
            raise ValueError("a bot needs a seat")
        self.game: Game = position.game
        self.seat: int = viewer.seat
        self.view: View = position.view(viewer)
        self.legal: tuple[Action, ...] = position.legal(viewer.seat)
        self._sample = partial(position.sample, viewer)
        self._notes = partial(position.notes, viewer)
        self._marks = partial(position.marks, viewer)
        self._history = history

    @cached_property
    def candidates(self) -> tuple[Action, ...]:
        """The legal actions, with a few ways to make each choice."""
        return choices.candidates(self.legal)

    @property
    def notes(self) -> dict[str, str]:
        """What each house rule tells the seat, under its id."""
        return self._notes()

    @property
    def marks(self) -> tuple[Mark, ...]:
        """What the rules draw on the seat's board."""
        return self._marks()

    @cached_property
    def history(self) -> Sequence[str]:
        """The seat's move list so far."""
        return self._history()

    def sample(self, rng: Rng) -> Position | None:
        """A position to search that fits the view; None if the rules cannot make one."""
        return self._sample(rng)


@frozen
class Plan:
    """A bot's answer: the texts of its next actions, as far into the turn as it has decided.

    `chances` is each seat's expected score from 0 to 1 (a draw is a half) if the plan is played.
    """

    actions: tuple[str, ...]
    chances: tuple[float, ...] | None = None


class Bot(ABC):
    """A computer player. It keeps nothing between calls, since any worker may get the next one."""

    name: ClassVar[str]
    """Shown at the table, as in "checkerboard engine"."""
    levels: ClassVar[tuple[str, ...]]
    """The seats that it can fill, as in `bot:strong`. It may add levels of its own."""
    rulesets: ClassVar[tuple[str, ...]] = ()
    """The rulesets that it was written for. With none it plays all, unless another bot does."""
    house_rules: ClassVar[tuple[str, ...] | None] = None
    """The house rules that it understands; None means any."""
    advises: ClassVar[bool] = False
    """Whether to ask it to `propose` and `judge` under house rules that it does not understand."""
    findings: tuple[str, ...] = ()
    """What its `study` has found out about this table's rules in training."""
    eagerness: float = 1.0
    """How hard to pursue its findings. Training tries several values, and keeps the best."""

    def __init__(self, level: str) -> None:
        self.level = level

    @classmethod
    def plays(cls, game: Game) -> bool:
        """Whether it can play this table."""
        fits = not cls.rulesets or game.ruleset.id in cls.rulesets
        return fits and (cls.house_rules is None or set(game.house_rules) <= set(cls.house_rules))

    @classmethod  # noqa: B027 (most bots have nothing to load)
    def warm_up(cls) -> None:
        """Load whatever is slow to load. A worker calls it once; a web process never does."""

    @classmethod
    def begin_warm_up(cls) -> None:
        """How a worker calls `warm_up`. A bot that can play meanwhile may do that in a thread.

        The arena and training call `warm_up` itself, and so wait for it.
        """
        cls.warm_up()

    @abstractmethod
    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        """Choose, within the `seconds` that are left for this turn."""

    def propose(
        self,
        sight: Sight,
        rng: Rng,
        seconds: float,
        to_lose: bool,
        learnt: Callable[[Position], Sequence[float]] | None,
    ) -> Iterable[Plan]:
        """Its best few plans by the rules that it understands, best first, with their chances.

        Often only the first is taken, so a generator should spend the `seconds` on that one.
        With `to_lose` the goal is turned round, and so must the plans and the chances be.
        `learnt`, which it may ignore, gives what training adds to each seat's log-odds of winning.
        """
        return ()

    def judge(self, sight: Sight) -> tuple[float, ...] | None:
        """Each seat's expected score by the rules that it understands, at a glance."""
        return None

    def study(self, ending: Position) -> str | None:
        """In training, what it makes of a game that a house rule has ended, if that is news."""
        return None


class AdviceTaker(Bot):
    """A bot for any game that plays better with the help of one written for the game."""

    @classmethod
    @abstractmethod
    def advised_by(cls, adviser: type[Bot]) -> type[Bot]:
        """The two as one bot."""


def can_advise(bot: type[Bot], game: Game) -> bool:
    """Whether the bot offers advice, and would play the table but for some house rules."""
    if not bot.advises or game.ruleset.id not in bot.rulesets:
        return False
    known = [choice for choice in game.chosen if choice.rule.id in (bot.house_rules or ())]
    return bot.plays(Game(game.ruleset, known))
