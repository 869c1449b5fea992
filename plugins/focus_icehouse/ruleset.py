"""The rules of `focus-icehouse`."""

from collections.abc import Iterable, Iterator
from typing import cast

from attrs import evolve

from tabletop import Action, Event, Outcome, Preview, Rng, Ruleset, View, Viewer

from . import actions, decks, events, views, words
from .cards import Colour
from .dealing import deal, draws
from .lessons import LESSONS
from .options import Options
from .plays import LARGE, Play
from .state import PyramidBoard, Wizard

TURNS_EACH = 200


class FocusIcehouse(Ruleset[PyramidBoard]):
    """Cast Magic cards to grow, shrink and recolour pyramids. Be the first wizard with two large
    ones in your secret colour.
    """

    id = "focus-icehouse"
    name = "Pyramid Focus"
    max_seats = 4
    events = events.EVENTS
    template = "drawing/table.html"
    stylesheet = "drawing/table.css"
    manual = "manual/focus-icehouse.md"
    picture = "manual/cover.svg"
    lessons = LESSONS
    options: Options

    def __init__(self, options: Options, seats: int) -> None:
        # An imported game brings its resolved cards along, and never passes through `prepare`.
        decks.check(options.deck, options.cards, seats)
        super().__init__(options, seats)
        self.cards = options.cards

    @classmethod
    def prepare(cls, options: Options, seats: int) -> tuple[Options, Preview]:
        name, cards, preview = decks.resolve(options.deck, seats)
        return evolve(options, deck=name, cards=cards), preview

    def seat_name(self, seat: int) -> str:
        return words.WIZARDS[seat]

    def initial(self) -> PyramidBoard:
        deck = tuple(number for number, card in enumerate(self.cards) for _ in range(card.count))
        return PyramidBoard(self.cards, (Wizard(),) * self.seats, deck)

    def setup(self, state: PyramidBoard, rng: Rng) -> Iterator[Event]:
        for seat, hand in enumerate(deal(state.deck, self.cards, self.seats, rng)):
            yield events.Dealt(seat, tuple(sorted(hand)))

    def legal(self, state: PyramidBoard, seat: int) -> Iterable[Action]:
        if state.focus(seat) is None:
            return actions.focus_actions(state, seat)
        if state.spell and seat in state.waiting:
            return actions.answer_actions(state, seat, state.spell)
        if state.is_to_play(seat):
            return actions.play_actions(state, seat, self.options.summons_destroy)
        return ()

    def fallback(self, state: PyramidBoard, seat: int) -> Iterable[Action]:
        return actions.discard_actions(state, seat) if state.is_to_play(seat) else ()

    def decide(self, state: PyramidBoard, seat: int, action: str, rng: Rng) -> Iterator[Event]:
        if play := Play.parse(action):
            asked = self._asked(state, seat, play)
            yield events.Cast(seat, play, asked) if asked else events.Played(seat, play)
        match action.split():
            case ["focus", card, colour]:
                yield events.Focused(seat, int(card), cast(Colour, colour))
            case ["pass"]:
                yield events.Answered(seat, None)
            case ["interrupt", card]:
                yield events.Answered(seat, int(card))
            case ["discard", card]:
                yield events.Discarded(seat, int(card))

    def proceed(self, state: PyramidBoard, rng: Rng) -> Iterator[Event]:
        if state.spell:
            yield self._verdict(state)
            return
        seat = rng.below(self.seats) if state.caster is None else (state.caster + 1) % self.seats
        yield events.Began(seat, state.turn + 1)
        yield from draws(state, seat, rng)

    def evolve(self, state: PyramidBoard, event: Event) -> PyramidBoard:
        return state.after(event)

    def outcome(self, state: PyramidBoard) -> Outcome | None:
        for seat, wizard in enumerate(state.wizards):
            if wizard.focus and state.has_goal(seat, wizard.focus.colour):
                return Outcome((seat,), f"{state.goal} large {wizard.focus.colour} pyramids")
        if state.turn >= TURNS_EACH * self.seats and state.has_played and not state.spell:
            return Outcome((), f"{TURNS_EACH} turns each")
        return None

    def view(self, state: PyramidBoard, viewer: Viewer) -> View:
        return views.view_of(state, viewer)

    def describe(self, event: Event, viewer: Viewer) -> str:
        return words.describe(event, viewer, self.cards)

    def turn(self, state: PyramidBoard) -> int:
        return state.turn

    def reveals(self, event: Event) -> bool:
        return not isinstance(event, events.Focused | events.Answered)

    def sample(self, view: View, rng: Rng) -> PyramidBoard:
        return views.sample(view, self.cards, rng)

    def evaluate(self, state: PyramidBoard, seat: int) -> float:
        progress = [_progress(state, each) for each in range(self.seats)]
        return progress.pop(seat) - max(progress)

    def _asked(self, state: PyramidBoard, caster: int, play: Play) -> tuple[int, ...]:
        """The seats that are asked to answer the play."""
        if play.type == "land":
            return ()
        spell = self.cards[play.card]
        return tuple(
            seat
            for seat, wizard in enumerate(state.wizards)
            if seat != caster
            and (
                not self.options.quick_interrupts
                or any(self.cards[card].cancels(spell) for card in wizard.hand)
            )
        )

    def _verdict(self, state: PyramidBoard) -> Event:
        """Of those who offered an interrupt, only the first after the caster spends it."""
        assert state.caster is not None
        for step in range(1, self.seats):
            seat = (state.caster + step) % self.seats
            if (card := state.wizards[seat].answer) is not None:
                return events.Interrupted(seat, card)
        return events.Resolved()


def _progress(state: PyramidBoard, seat: int) -> float:
    """How much of the goal the seat has built, from 0 to 1."""
    sizes = [p.size for p in state.pyramids if p.owner == seat and p.colour == state.focus(seat)]
    return sum(sizes[-state.goal :]) / (LARGE * state.goal)
