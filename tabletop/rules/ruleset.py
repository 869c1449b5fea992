"""What a game must say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from .lesson import Lesson
from .options import Preview
from .rng import Rng
from .values import Action, Event, Mark, Outcome, View, Viewer

StateT = TypeVar("StateT")


class Rules(ABC, Generic[StateT]):
    """The pure functions of a game, which a `Ruleset` defines and a `HouseRule` wraps."""

    id: ClassVar[str]
    name: ClassVar[str]
    version: ClassVar[int] = 1
    """Raise it whenever the same action and seed could give other events."""
    events: ClassVar[tuple[type, ...]] = ()
    template: ClassVar[str | None] = None
    """A Jinja template beside the module: a ruleset's board, or a house rule's panel."""
    stylesheet: ClassVar[str | None] = None
    options: Any
    seats: int
    """How many seats this table has."""

    @abstractmethod
    def initial(self) -> StateT:
        """The state before any event. A table that is waiting for players shows it."""

    def setup(self, state: StateT, rng: Rng) -> Iterable[Event]:
        """What happens before the first action, such as dealing."""
        return ()

    @abstractmethod
    def legal(self, state: StateT, seat: int) -> Iterable[Action]:
        """The seat's actions now; none if it is not to act. Not called once the game is over."""

    def fallback(self, state: StateT, seat: int) -> Iterable[Action]:
        """The seat's actions if `legal` and every house rule have left it none."""
        return ()

    @abstractmethod
    def decide(self, state: StateT, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        """What a legal action does, as events that hold every random result."""

    def proceed(self, state: StateT, rng: Rng) -> Iterable[Event]:
        """What happens by itself while no seat has an action, such as a pass or a draw."""
        return ()

    @abstractmethod
    def evolve(self, state: StateT, event: Event) -> StateT:
        """The state after the event. It checks nothing, and its meaning never changes."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> View:
        """All that the viewer may see."""

    @abstractmethod
    def describe(self, event: Event, viewer: Viewer) -> str:
        """The event as a sentence for the viewer's move list, or "" to say nothing."""

    def marks(self, state: StateT, viewer: Viewer) -> Iterable[Mark]:
        """The signs to draw on the board's picks. Like a view, they must keep secrets."""
        return ()

    def scene(self, view: View, viewer: Viewer) -> Iterable[Any]:
        """The board as parts from `tabletop.kit`, top to bottom, in place of a template."""
        return ()

    def turn(self, state: StateT) -> int | None:
        """A number that changes when a turn starts.

        With None, a turn starts whenever other seats come to act. A turn belongs to the seats
        that are to act at its start; anyone else who acts in it is giving an answer.
        """
        return None

    def reveals(self, event: Event) -> bool:
        """Whether the event shows a secret. Those of a command that used `rng` always count."""
        return False

    def sample(self, view: View, rng: Rng) -> StateT | None:
        """A random state that gives this view, so that bots can search a game with secrets."""
        return None

    def evaluate(self, state: StateT, seat: int) -> float | None:
        """The seat's prospects from -1 (lost) to 1 (won). With None, bots play games out."""
        return None

    def seat_name(self, seat: int) -> str:
        """What `describe` and the page call the seat."""
        return f"Player {seat + 1}"


class Ruleset(Rules[StateT]):
    """A game. The core makes one instance for each table.

    To take options, annotate `options` with a frozen attrs class whose fields all have defaults.
    The first paragraph of the subclass's docstring introduces the game in the lobby.
    """

    min_seats: ClassVar[int] = 2
    max_seats: ClassVar[int] = 2
    secrets: ClassVar[bool] = True
    """Whether the state holds anything that some seat may not know."""
    manual: ClassVar[str | None] = None
    """The rules page, in Markdown. Like the picture, it lies beside the module."""
    picture: ClassVar[str | None] = None
    """An SVG picture, three wide by two high, for the lobby."""
    lessons: ClassVar[Sequence[Lesson]] = ()

    def __init__(self, options: Any, seats: int) -> None:
        self.options = options
        self.seats = seats

    def partnerships(self) -> Iterable[Iterable[int]]:
        """The seats that win, lose and concede together. By default each is on its own."""
        return [[seat] for seat in range(self.seats)]

    @classmethod
    def prepare(cls, options: Any, seats: int) -> tuple[Any, Preview | None]:
        """Resolve the options once, before the table exists, or raise `SetupError`.

        This alone may read the plugin's data files. Replay never calls it.
        """
        return options, None

    def position_edits(self) -> Iterable[tuple[Action, Any]]:
        """What the board editor offers: each an action, with the options that it leads to.

        The editor shows `initial()` under options that `prepare` has not seen, and may refuse.
        """
        return ()
