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
    """Required: up to 50 lower-case letters, digits and hyphens, unique among all rules."""
    name: ClassVar[str]
    """Required: what players read."""
    version: ClassVar[int] = 1
    """Raise it whenever the same action and seed could give other events."""
    events: ClassVar[tuple[type, ...]] = ()
    """Every event class that it may produce. A house rule lists only its own."""
    template: ClassVar[str | None] = None
    """A Jinja template beside the module: a ruleset's board, or a house rule's panel."""
    stylesheet: ClassVar[str | None] = None
    """A CSS file beside the module, which is loaded at its tables."""
    options: Any
    """Annotate it with a class of `option` fields. On `self` it holds the table's values."""
    seats: int
    """How many seats this table has. Seats count from 0."""

    @abstractmethod
    def initial(self) -> StateT:
        """The state before any event. A table that is waiting for players shows it."""

    def setup(self, state: StateT, rng: Rng) -> Iterable[Event]:
        """What happens before the first action, such as dealing."""
        return ()

    @abstractmethod
    def legal(self, state: StateT, seat: int) -> Iterable[Action]:
        """The seat's actions, or none if it is not to act. The server accepts no others.

        Several seats may have actions at once. It is not called once the game is over.
        """

    def fallback(self, state: StateT, seat: int) -> Iterable[Action]:
        """The actions of a seat that `legal` and the house rules have left with none.

        It is asked for every such seat, so check whose turn it is.
        """
        return ()

    @abstractmethod
    def decide(self, state: StateT, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        """The events that a legal action's text causes, with every random result in them."""

    def proceed(self, state: StateT, rng: Rng) -> Iterable[Event]:
        """What happens by itself while no seat has an action. It must then give some event."""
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
        """A sentence or a `Sentence` for the viewer's move list, or "" to say nothing."""

    def marks(self, state: StateT, viewer: Viewer) -> Iterable[Mark]:
        """The signs to draw on the board's picks. Like a view, they must keep secrets."""
        return ()

    def scene(self, view: View, viewer: Viewer) -> Iterable[Any]:
        """The board as parts from `tabletop.kit`, top to bottom, in place of a template."""
        return ()

    def turn(self, state: StateT) -> int | None:
        """A number that changes when a turn starts. Undo, clocks and bots' time go by turns.

        With None, a turn starts whenever other seats come to act. A turn belongs to the seats that
        are to act at its start; anyone else who acts in it is giving an answer.
        """
        return None

    def reveals(self, event: Event) -> bool:
        """Whether the event shows a secret, for undo. An action that used `rng` always does."""
        return False

    def sample(self, view: View, rng: Rng) -> StateT | None:
        """A random state with this view, the same seats to act and the viewer's same actions.

        In a game with secrets, the built-in bots play at random without it.
        """
        return None

    def evaluate(self, state: StateT, seat: int) -> float | None:
        """The seat's prospects from -1 (lost) to 1 (won). With None, bots play games out."""
        return None

    def seat_name(self, seat: int) -> str:
        """What `describe` and the page call the seat."""
        return f"Player {seat + 1}"


class Ruleset(Rules[StateT]):
    """A game. The first paragraph of a subclass's docstring introduces it in the lobby.

    It seats from `min_seats` to `max_seats` players. Its state is any value that compares by value,
    such as a tuple or a frozen attrs class. Its functions never change a state, keep nothing on
    `self`, do no I/O, take all luck from `rng`, and sort a set before looping over it. Those that
    give several things may return a list or yield.

    Keep a draw pile sorted and pick each card with `rng`, so that an undo gives nothing away.
    """

    min_seats: ClassVar[int] = 2
    max_seats: ClassVar[int] = 2
    secrets: ClassVar[bool] = True
    """If False, all viewers get one view, and a game may be forked or exported while it is on."""
    manual: ClassVar[str | None] = None
    """The rules page beside the module: Markdown with no raw HTML, which starts with `# Title`."""
    picture: ClassVar[str | None] = None
    """An SVG file beside the module, three wide by two high, for the front page."""
    lessons: ClassVar[Sequence[Lesson]] = ()
    """The `Lesson`s that newcomers are offered."""

    def __init__(self, options: Any, seats: int) -> None:
        self.options = options
        self.seats = seats

    def partnerships(self) -> Iterable[Iterable[int]]:
        """The seats that win, lose and concede together. By default each is on its own."""
        return [[seat] for seat in range(self.seats)]

    @classmethod
    def prepare(cls, options: Any, seats: int) -> tuple[Any, Preview | None]:
        """Resolve the options once, before the table exists, or raise `SetupError`.

        This function alone may read files. Replay never calls it.
        """
        return options, None

    def position_edits(self) -> Iterable[tuple[Action, Any]]:
        """What the board editor offers: each an action, with the options that it leads to.

        The editor shows `initial()` under options that `prepare` has not seen, and may refuse.
        """
        return ()
