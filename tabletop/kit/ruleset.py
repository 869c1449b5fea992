"""A ruleset whose view and guesses follow from its state, and which knows the kit's events."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar, TypeVar

import attrs

from ..rules.converter import from_plain
from ..rules.rng import Rng
from ..rules.ruleset import Ruleset, StateT
from ..rules.sentences import Sentence
from ..rules.values import Event, View, Viewer
from .cards import Face, is_standard, name_of, sort_key
from .events import Dealt, Played, Rolled
from .piles import Pile
from .secrecy import fill_in, shown

T = TypeVar("T")

SEAT_COLOURS = ("Red", "Blue", "Gold", "Purple", "Green", "Orange", "Black", "White")
"""Those of the seats' pieces."""


class KitRuleset(Ruleset[StateT]):
    """A `Ruleset` that writes `view`, `sample`, `decide`, `describe` and `reveals` for you.

    You write `initial`, `legal`, `evolve`, `outcome` and `scene`. The docstring is the rules page,
    in Markdown. The state is a frozen attrs class, all public except each `Pile` and `Secret`. Its
    fields hold what an event's may, and also frozensets, `Tricks` and `Piece`s. Annotate them
    exactly, as in `hands: tuple[Pile, ...]`.
    """

    deck: Sequence[str] = ()
    """Every card in the game, as often as there are copies. A game that hides cards needs it."""
    events: ClassVar[tuple[type, ...]] = (Played, Rolled, Dealt)
    """List only your own, and have `describe` and `reveals` call `super()` for the kit's."""

    def __init_subclass__(cls) -> None:
        """A game lists only the events of its own."""
        super().__init_subclass__()
        if isinstance(cls.events, tuple | list):
            cls.events = tuple(dict.fromkeys([*cls.events, *KitRuleset.events]))

    def seat_name(self, seat: int) -> str:
        """The colour of its pieces: Red, Blue, Gold, Purple, Green, Orange, Black or White."""
        return SEAT_COLOURS[seat] if self.seats <= len(SEAT_COLOURS) else super().seat_name(seat)

    def decide(self, state: StateT, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        """It gives `Played(seat, action)`. Write your own for luck."""
        return [Played(seat, action)]

    def describe(self, event: Event, viewer: Viewer) -> str:
        if not isinstance(event, Played | Rolled | Dealt):
            return ""
        name, is_open = self.seat_name(event.seat), event.face_up or not self.secrets
        if isinstance(event, Dealt):
            if not (event.cards and (is_open or viewer.sees(event.seat))):
                return ""
            cards = " ".join(sorted(event.cards, key=sort_key))
            return Sentence(f"{name} gets {cards}.", f"({name} gets {cards})")
        if not (is_open or viewer.sees(event.seat)):
            return f"{name} {'rolls' if isinstance(event, Rolled) else 'chooses'} in secret."
        if isinstance(event, Rolled):
            short = f"rolls {' and '.join(map(str, event.dice))}"
            whole = f"{name} {short}."
        else:
            short = event.action
            whole = f"{name}: {name_of(short) if is_standard(short) else short}."
        # Several seats often choose in secret at once, and a short form does not say whose it is.
        return Sentence(whole, short) if is_open else whole

    def reveals(self, event: Event) -> bool:
        is_shown = isinstance(event, Played | Rolled) and event.face_up
        return self.secrets and (is_shown or isinstance(event, Dealt))

    def view(self, state: StateT, viewer: Viewer) -> View:
        if not attrs.has(type(state)):
            raise TypeError("the state of a KitRuleset must be a frozen attrs class")
        view: View = shown(state, viewer)
        return view

    def state_in(self, view: View) -> StateT:
        """The state as far as the view shows it. Keys that a house rule has added are left out."""
        kind: Any = type(self.initial())
        state: StateT = from_plain({name: view[name] for name in attrs.fields_dict(kind)}, kind)
        return state

    def sample(self, view: View, rng: Rng) -> StateT:
        state = self.state_in(view)
        fill_in(state, self.deck, partial(self.may_hold, state), rng)
        return state

    def may_hold(self, state: StateT, pile: Pile, card: str) -> bool:
        """Whether a hidden pile may hold the card, for all that play has shown to the viewer.

        Tell two hidden piles apart with `pile is state.roles`.
        """
        return True

    def face(self, card: str) -> Face | None:
        """The words and the picture on a card of the game's own."""
        return None


def put(items: Sequence[T], index: int, item: T) -> tuple[T, ...]:
    """The items, with one replaced.

    >>> put((0, 0, 0), 1, 5)
    (0, 5, 0)
    """
    changed = list(items)
    changed[index] = item
    return tuple(changed)
