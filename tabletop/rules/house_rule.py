"""A change to a game, wrapped around its ruleset for one table."""

from collections.abc import Iterable
from typing import Any, ClassVar

from .rng import Rng
from .ruleset import Rules, StateT
from .values import Action, Event, Mark, Outcome, Phrase, View, Viewer


class HouseRule(Rules[StateT]):
    """A change to a game. The first paragraph of a subclass's docstring describes it to players.

    It has the members of a `Ruleset`, except `prepare`, `partnerships`, `position_edits`, `manual`,
    `picture` and `lessons`. Override any function, and call `super()` for the game without this
    rule; that may yield, so wrap it in `list()` before you add to it. `min_seats` and `max_seats`
    can narrow the game's limits.

    A table's house rules wrap its ruleset in the order listed, so the last has the last word. The
    layers below never call back up, and the ruleset is never shown a house rule's events.
    """

    rulesets: ClassVar[tuple[str, ...]] = ()
    """The ids of the rulesets that it fits; with none, it fits all."""
    clashes: ClassVar[tuple[str, ...]] = ()
    """The ids of the house rules that it cannot be played with."""
    min_seats: ClassVar[int] = 1
    max_seats: ClassVar[int | None] = None
    secrets: ClassVar[bool | None] = None
    """Whether it hides anything. Unless it says, a rule that keeps a memory is taken to."""
    reverses_goal: ClassVar[bool] = False
    """Whether what is good in the plain game is bad under this rule, which bots need to know."""
    memory: Any = None
    """The rule's own state at the position in hand. The class gives the starting value."""

    def __init__(self, inner: Rules[StateT], options: Any, memory: Any) -> None:
        self._inner = inner
        self.options = options
        self.seats = inner.seats
        self.memory = memory

    @property
    def ruleset(self) -> Rules[StateT]:
        """The plain game under all the house rules, with its `id` and its `options`."""
        return self._inner.ruleset if isinstance(self._inner, HouseRule) else self._inner

    def remember(self, state: StateT, event: Event) -> Any:
        """The memory after the event, given the state after it. Never change one in place."""
        return self.memory

    def sample_memory(self, view: View, rng: Rng) -> Any:
        """A random memory that fits the view, for bots, if the rule has secrets."""
        return type(self).memory

    def note(self, state: StateT, viewer: Viewer) -> str:
        """A line shown to the viewer under the rule's name at the table."""
        return ""

    def reword(self, phrase: Phrase) -> str:
        """The plain text that the board shows in place of the phrase's.

        It gets no state and only the starting memory, so it cannot give away a secret.
        """
        return phrase.text

    def initial(self) -> StateT:
        return self._inner.initial()

    def setup(self, state: StateT, rng: Rng) -> Iterable[Event]:
        return self._inner.setup(state, rng)

    def legal(self, state: StateT, seat: int) -> Iterable[Action]:
        return self._inner.legal(state, seat)

    def fallback(self, state: StateT, seat: int) -> Iterable[Action]:
        return self._inner.fallback(state, seat)

    def decide(self, state: StateT, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        return self._inner.decide(state, seat, action, rng)

    def proceed(self, state: StateT, rng: Rng) -> Iterable[Event]:
        return self._inner.proceed(state, rng)

    def evolve(self, state: StateT, event: Event) -> StateT:
        return self._inner.evolve(state, event) if self._inner_knows(event) else state

    def outcome(self, state: StateT) -> Outcome | None:
        return self._inner.outcome(state)

    def view(self, state: StateT, viewer: Viewer) -> View:
        return self._inner.view(state, viewer)

    def describe(self, event: Event, viewer: Viewer) -> str:
        return self._inner.describe(event, viewer) if self._inner_knows(event) else ""

    def marks(self, state: StateT, viewer: Viewer) -> Iterable[Mark]:
        return self._inner.marks(state, viewer)

    def scene(self, view: View, viewer: Viewer) -> Iterable[Any]:
        return self._inner.scene(view, viewer)

    def turn(self, state: StateT) -> int | None:
        return self._inner.turn(state)

    def reveals(self, event: Event) -> bool:
        return self._inner_knows(event) and self._inner.reveals(event)

    def sample(self, view: View, rng: Rng) -> StateT | None:
        return self._inner.sample(view, rng)

    def evaluate(self, state: StateT, seat: int) -> float | None:
        return self._inner.evaluate(state, seat)

    def seat_name(self, seat: int) -> str:
        return self._inner.seat_name(seat)

    def _inner_knows(self, event: Event) -> bool:
        # A ruleset is never shown a house rule's events, so it need not allow for them.
        return isinstance(self._inner, HouseRule) or type(event) in self._inner.events


def overrides(rule: type[HouseRule[Any]], function: str) -> bool:
    return getattr(rule, function) is not getattr(HouseRule, function)


def has_secrets(rule: type[HouseRule[Any]]) -> bool:
    return overrides(rule, "remember") if rule.secrets is None else rule.secrets
