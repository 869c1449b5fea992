"""What a computer player is told, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from threading import Thread
from typing import ClassVar

from attrs import frozen

from . import choices
from .game import Game, Position
from .rng import Rng
from .values import Action, Mark, View, Viewer

LEVELS = ("random", "easy", "casual", "medium", "strong")
EVEN = "even"
"""A seat that the server plays at whichever levels suit the people against it."""


class Sight:
    """All that a person in the bot's `seat` would know: the `game`, `view` and `legal` actions."""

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
    """A bot's answer. It is asked again when the `actions` run out or the next is not legal.

    `actions` are texts, as far into the turn as it has decided. `chances` is each seat's expected
    score from 0 to 1 (a draw is a half) if the plan is played.
    """

    actions: tuple[str, ...]
    chances: tuple[float, ...] | None = None


class Bot(ABC):
    """A computer player. It keeps nothing between calls, since any worker may get the next one.

    For each `level`, the last loaded bot that names the ruleset plays, or else one for all games.
    Load large things in `__init__`, which runs only when it is seated and is not thinking time.
    """

    name: ClassVar[str]
    """Required: what the table shows, such as "checkerboard engine"."""
    levels: ClassVar[tuple[str, ...]]
    """Required: any of random, easy, casual, medium and strong, or names of its own."""
    rulesets: ClassVar[tuple[str, ...]] = ()
    """The rulesets that it was written for. With none it plays all, unless another bot does."""
    house_rules: ClassVar[tuple[str, ...] | None] = None
    """The house rules that it understands; None means any."""
    advises: ClassVar[bool] = False
    """Whether to ask it to `propose` and `judge` under house rules that it does not understand.

    Advice need not be right: a search through the real rules checks and adds to it.
    """
    findings: tuple[str, ...] = ()
    """What its `study` has found out about this table's rules in training."""
    eagerness: float = 1.0
    """How hard to pursue its findings. Training tries 0.1, 0.5, 1.5 and 5, and keeps the best."""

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
    def begin_warm_up(cls) -> Thread | None:
        """How a worker calls `warm_up`. A bot that can play meanwhile may do that in a thread.

        Give that thread. Games with no table call `warm_up` itself, so the worker takes none of
        their jobs until it has ended.
        """
        cls.warm_up()
        return None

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

        It may be asked in the middle of a turn, for any seat, and with no time. Often only the
        first plan is taken, so a generator should spend the `seconds` on that one. With `to_lose` a
        house rule has reversed the goal: plan for that, or give none. `learnt`, which it may
        ignore, gives what training adds to each seat's log-odds of winning.
        """
        return ()

    def judge(self, sight: Sight) -> tuple[float, ...] | None:
        """Each seat's expected score. It is asked thousands of times a turn, so do not search."""
        return None

    def study(self, ending: Position) -> str | None:
        """In training, a finding about a game that a house rule has ended, or None if none is new.

        A finding is any text of up to 20,000 characters, and 64 are kept. Once there is one, the
        findings take the place of the learnt weights.
        """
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
