"""The state: where every card and pyramid is, and how each event moves them."""

from typing import Any, Self, TypeVar

from attrs import evolve, field, frozen

from tabletop import Event

from . import events
from .cards import COLOURS, Card, Colour
from .plays import LARGE, SIZE_NAMES, Play, Pyramid

T = TypeVar("T", int, Pyramid)


@frozen
class Focus:
    card: int
    colour: Colour


@frozen
class LastTurn:
    """How a wizard's latest turn went. With no `play`, the card was discarded."""

    card: int
    play: Play | None = None
    interrupted: events.Interrupted | None = None


@frozen
class Wizard:
    hand: tuple[int, ...] = ()
    focus: Focus | None = None
    answer: int | None = None
    """The interrupt that they have offered against the spell. It is still in their hand."""
    extra_draws: int = 0
    last_turn: LastTurn | None = None
    built: tuple[int, ...] = (0,) * len(COLOURS)
    """For each colour, how many cards they have played to build their own pyramids in it."""
    built_by_choice: tuple[int, ...] = (0,) * len(COLOURS)
    """How many of those cards could have been played as another colour."""
    ruled_out: tuple[Colour, ...] = ()
    """The colours in which they have reached the goal without winning."""


@frozen
class PyramidBoard:
    """A position of `focus-icehouse`. It never changes: `add` gives a new one.

    It shows every secret, so ask `viewer.sees(seat)` before a view, note or mark depends on one.

    >>> from tabletop.testing import Match
    >>> board = PyramidBoard.of(Match("focus-icehouse").position.state)
    >>> board.add(Pyramid(0, "red", 2)).pyramids
    (Pyramid(owner=0, colour='red', size=2),)
    """

    cards: tuple[Card, ...] = field(eq=False, repr=False)
    """The deck's distinct cards. Everywhere else, a card is its number in this list."""
    wizards: tuple[Wizard, ...]
    deck: tuple[int, ...]
    discards: tuple[int, ...] = ()
    pyramids: tuple[Pyramid, ...] = ()
    """Everyone's, in order of owner, colour and size."""
    goal: int = 2
    """How many large pyramids of the Focus colour win."""
    turn: int = 0
    """0 while Focus cards are chosen, and then from 1."""
    caster: int | None = None
    """Whose turn it is; None before the first."""
    has_played: bool = False
    spell: Play | None = None
    """The play that is waiting for the others to pass or interrupt."""
    waiting: tuple[int, ...] = ()
    """The seats that have yet to answer the spell."""

    @classmethod
    def of(cls, state: object) -> Self:
        if not isinstance(state, cls):
            raise TypeError(f"{type(state).__name__} is not the state of pyramid Focus")
        return state

    @property
    def state(self) -> object:
        """The state to give back to the game."""
        return self

    @property
    def draw_pile(self) -> tuple[int, ...]:
        """The cards that are left to draw. They have no order."""
        return self.deck

    def hand(self, seat: int) -> tuple[int, ...]:
        """The numbers of the seat's cards."""
        return self.wizards[seat].hand

    def focus(self, seat: int) -> Colour | None:
        """The seat's Focus colour, once it is chosen."""
        focus = self.wizards[seat].focus
        return focus.colour if focus else None

    def is_to_play(self, seat: int) -> bool:
        """Whether it is the seat's turn, and its card is still to be played."""
        return seat == self.caster and not self.has_played

    def add(self, pyramid: Pyramid) -> Self:
        self.require_real(pyramid)
        return evolve(self, pyramids=_plus(self.pyramids, pyramid))

    def remove(self, pyramid: Pyramid) -> Self:
        if pyramid not in self.pyramids:
            raise ValueError(f"{pyramid} is not on the board")
        return evolve(self, pyramids=_less(self.pyramids, pyramid))

    def with_goal(self, goal: int) -> Self:
        if goal < 1:
            raise ValueError(f"the goal is at least one pyramid, not {goal}")
        return evolve(self, goal=goal)

    # The rest is for the game itself, and is not public.

    def has_goal(self, seat: int, colour: Colour) -> bool:
        return self.pyramids.count(Pyramid(seat, colour, LARGE)) >= self.goal

    def require_real(self, pyramid: Pyramid) -> None:
        has_owner = pyramid.owner in range(len(self.wizards))
        if not (has_owner and pyramid.colour in COLOURS and pyramid.size in SIZE_NAMES):
            raise ValueError(f"{pyramid} needs a seat, one of COLOURS and a size from 1 to 3")

    def after(self, event: Event) -> Self:
        match event:
            case events.Dealt(seat, hand):
                return self._drawn(seat, *hand)
            case events.Focused(seat, card, colour):
                return self._spent(seat, card, focus=Focus(card, colour))
            case events.Began(seat, turn):
                state = self._with(seat, extra_draws=0)._ruling_out()
                return evolve(state, turn=turn, caster=seat, has_played=False)
            case events.Drew(seat, card):
                return self._drawn(seat, card)
            case events.Reshuffled():
                return evolve(self, deck=_plus(self.deck, *self.discards), discards=())
            case events.Played(seat, play):
                return self._announced(seat, play, ())._settled(None)
            case events.Cast(seat, play, asked):
                return self._announced(seat, play, asked)
            case events.Answered(seat, card):
                return evolve(self._with(seat, answer=card), waiting=_less(self.waiting, seat))
            case events.Resolved():
                return self._settled(None)
            case events.Interrupted(seat, card):
                state = self._spent(seat, card, extra_draws=self.wizards[seat].extra_draws + 1)
                return evolve(state, discards=_plus(self.discards, card))._settled(event)
            case events.Discarded(seat, card):
                state = self._spent(seat, card, last_turn=LastTurn(card))
                return evolve(state, discards=_plus(self.discards, card), has_played=True)
            case events.Added(pyramid):
                return self.add(pyramid)
            case events.Removed(pyramid):
                return self.remove(pyramid)
        raise TypeError(f"{type(event).__name__} is not an event of this game")

    def _with(self, seat: int, **changes: Any) -> Self:
        wizards = list(self.wizards)
        wizards[seat] = evolve(wizards[seat], **changes)
        return evolve(self, wizards=tuple(wizards))

    def _drawn(self, seat: int, *cards: int) -> Self:
        state = self._with(seat, hand=_plus(self.hand(seat), *cards))
        return evolve(state, deck=_less(self.deck, *cards))

    def _spent(self, seat: int, card: int, **changes: Any) -> Self:
        return self._with(seat, hand=_less(self.hand(seat), card), **changes)

    def _announced(self, seat: int, play: Play, asked: tuple[int, ...]) -> Self:
        built, chosen = list(self.wizards[seat].built), list(self.wizards[seat].built_by_choice)
        if play.after and play.after.owner == seat and play.effect != "reduce":
            colour = COLOURS.index(play.after.colour)
            built[colour] += 1
            chosen[colour] += len(self.cards[play.card].playable_colours) > 1
        state = self._spent(seat, play.card, built=tuple(built), built_by_choice=tuple(chosen))
        return evolve(state, spell=play, waiting=asked, has_played=True)

    def _settled(self, interrupted: events.Interrupted | None) -> Self:
        assert self.spell and self.caster is not None
        spell, pyramids = self.spell, self.pyramids
        # A house rule may have taken the target away while the spell waited.
        works = not interrupted and (spell.before is None or spell.before in pyramids)
        if spell.before and works:
            pyramids = _less(pyramids, spell.before)
        if spell.after and works:
            pyramids = _plus(pyramids, spell.after)
        state = self._with(self.caster, last_turn=LastTurn(spell.card, spell, interrupted))
        return evolve(
            state,
            wizards=tuple(w if w.answer is None else evolve(w, answer=None) for w in state.wizards),
            discards=_plus(self.discards, spell.card),
            pyramids=pyramids,
            spell=None,
        )

    def _ruling_out(self) -> Self:
        """Play goes on, so everyone now knows that no goal on the table is its owner's Focus."""
        state = self
        for pyramid in self.pyramids:
            seat, colour = pyramid.owner, pyramid.colour
            known = state.wizards[seat].ruled_out
            if pyramid.size == LARGE and colour not in known and self.has_goal(seat, colour):
                state = state._with(seat, ruled_out=(*known, colour))
        return state


def _plus(pile: tuple[T, ...], *more: T) -> tuple[T, ...]:
    """Piles are kept sorted, since each draw is picked only when it is made."""
    return tuple(sorted(pile + more))


def _less(pile: tuple[T, ...], *gone: T) -> tuple[T, ...]:
    left = list(pile)
    for item in gone:
        left.remove(item)
    return tuple(left)
