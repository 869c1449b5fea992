"""Where every card and pyramid is, and how each event moves them."""

from collections.abc import Sequence
from typing import Any, TypeVar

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
class State:
    """Piles are sorted: the deck has no order, and each draw is picked when it is made."""

    wizards: tuple[Wizard, ...]
    deck: tuple[int, ...]
    discards: tuple[int, ...] = ()
    pyramids: tuple[Pyramid, ...] = ()
    goal: int = 2
    """How many large pyramids of the Focus colour win."""
    turn: int = 0
    caster: int | None = None
    """Whose turn it is."""
    has_played: bool = False
    spell: Play | None = None
    waiting: tuple[int, ...] = ()
    """The seats that have yet to answer the spell."""
    cards: tuple[Card, ...] = field(default=(), eq=False, repr=False)
    """What the numbers in the piles stand for. It is the same all through a game."""

    def is_to_play(self, seat: int) -> bool:
        return seat == self.caster and not self.has_played

    def has_goal(self, seat: int, colour: Colour) -> bool:
        return self.pyramids.count(Pyramid(seat, colour, LARGE)) >= self.goal

    def require_real(self, pyramid: Pyramid) -> None:
        has_owner = pyramid.owner in range(len(self.wizards))
        if not (has_owner and pyramid.colour in COLOURS and pyramid.size in SIZE_NAMES):
            raise ValueError(f"{pyramid} needs a seat, one of COLOURS and a size from 1 to 3")

    def added(self, pyramid: Pyramid) -> "State":
        self.require_real(pyramid)
        return evolve(self, pyramids=_plus(self.pyramids, pyramid))

    def removed(self, pyramid: Pyramid) -> "State":
        if pyramid not in self.pyramids:
            raise ValueError(f"{pyramid} is not on the board")
        return evolve(self, pyramids=_less(self.pyramids, pyramid))

    def after(self, event: Event, cards: Sequence[Card]) -> "State":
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
                return self._announced(seat, play, (), cards[play.card])._settled(None)
            case events.Cast(seat, play, asked):
                return self._announced(seat, play, asked, cards[play.card])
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
                return self.added(pyramid)
            case events.Removed(pyramid):
                return self.removed(pyramid)
        raise TypeError(f"{type(event).__name__} is not an event of this game")

    def _with(self, seat: int, **changes: Any) -> "State":
        wizards = list(self.wizards)
        wizards[seat] = evolve(wizards[seat], **changes)
        return evolve(self, wizards=tuple(wizards))

    def _drawn(self, seat: int, *cards: int) -> "State":
        state = self._with(seat, hand=_plus(self.wizards[seat].hand, *cards))
        return evolve(state, deck=_less(self.deck, *cards))

    def _spent(self, seat: int, card: int, **changes: Any) -> "State":
        return self._with(seat, hand=_less(self.wizards[seat].hand, card), **changes)

    def _announced(self, seat: int, play: Play, asked: tuple[int, ...], card: Card) -> "State":
        built, chosen = list(self.wizards[seat].built), list(self.wizards[seat].built_by_choice)
        if play.after and play.after.owner == seat and play.effect != "reduce":
            built[COLOURS.index(play.after.colour)] += 1
            chosen[COLOURS.index(play.after.colour)] += len(card.playable_colours) > 1
        state = self._spent(seat, play.card, built=tuple(built), built_by_choice=tuple(chosen))
        return evolve(state, spell=play, waiting=asked, has_played=True)

    def _settled(self, interrupted: events.Interrupted | None) -> "State":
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

    def _ruling_out(self) -> "State":
        """Play goes on, so everyone now knows that no goal on the table is its owner's Focus."""
        state = self
        for pyramid in self.pyramids:
            seat, colour = pyramid.owner, pyramid.colour
            known = state.wizards[seat].ruled_out
            if pyramid.size == LARGE and colour not in known and self.has_goal(seat, colour):
                state = state._with(seat, ruled_out=(*known, colour))
        return state


def _plus(pile: tuple[T, ...], *more: T) -> tuple[T, ...]:
    return tuple(sorted(pile + more))


def _less(pile: tuple[T, ...], *gone: T) -> tuple[T, ...]:
    left = list(pile)
    for item in gone:
        left.remove(item)
    return tuple(left)
