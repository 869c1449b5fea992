"""A house rule with an option, events and a memory of its own."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from tabletop import Action, Event, HouseRule, Outcome, Rng, View, Viewer, option

from ..actions import DROPS
from ..common import added
from ..events import Captured, Dropped, Reserved, TurnEnded
from ..stacks import StacksState
from ..words import sentence


@frozen
class ReservesOptions:
    start: int = option(0, "Reserves at the start", minimum=0, maximum=8)


class Reserves(HouseRule[StacksState]):
    """Your own checkers that you push off are not lost. Instead of moving, you may drop one back
    on any square, and while you have one you are still in the game.
    """

    id = "reserves"
    name = "Reserves"
    rulesets = ("focus-stacks",)
    events = (Reserved, Dropped)
    secrets = False
    options: ReservesOptions
    memory: tuple[int, ...] = (0, 0)
    """How many checkers each seat has saved, less those that it has dropped."""

    def held(self, seat: int) -> int:
        return self.options.start + self.memory[seat]

    def legal(self, state: StacksState, seat: int) -> Iterator[Action]:
        yield from super().legal(state, seat)
        if seat == state.to_move and not state.path and self.held(seat):
            yield from DROPS.values()

    def decide(self, state: StacksState, seat: int, action: str, rng: Rng) -> Iterator[Event]:
        if action.startswith("@"):
            square = action[1:]
            captures = state.captures(seat, square, (seat,))
            return saving_own([Dropped(seat, square), *captures, TurnEnded()])
        return saving_own(super().decide(state, seat, action, rng))

    def evolve(self, state: StacksState, event: Event) -> StacksState:
        match event:
            case Dropped():
                return state.dropped(event)
            case Reserved(_, square, count):
                # The stalemate count runs on, or dropping and saving could go on for ever.
                return evolve(state, board=state.board.trim(square, count))
        return super().evolve(state, event)

    def remember(self, state: StacksState, event: Event) -> tuple[int, ...]:
        match event:
            case Dropped(seat):
                return added(self.memory, seat, -1)
            case Reserved(seat, _, count):
                return added(self.memory, seat, count)
        return self.memory

    def outcome(self, state: StacksState) -> Outcome | None:
        outcome = super().outcome(state)
        if outcome and outcome == state.sweep() and self.held(1 - outcome.winners[0]):
            return state.stalemate()
        return outcome

    def view(self, state: StacksState, viewer: Viewer) -> View:
        return {**super().view(state, viewer), "reserves": [self.held(0), self.held(1)]}

    def describe(self, event: Event, viewer: Viewer) -> str:
        return sentence(event) if type(event) in self.events else super().describe(event, viewer)

    def evaluate(self, state: StacksState, seat: int) -> float:
        own, theirs = self.held(seat), self.held(1 - seat)
        lead = (own - theirs) / (own + theirs + 2)
        return 0.7 * (super().evaluate(state, seat) or 0) + 0.3 * lead


def saving_own(events: Iterable[Event]) -> Iterator[Event]:
    """The events, with the mover's own checkers taken out of each capture and reserved."""
    for event in events:
        match event:
            case Captured(seat, square, checkers) if seat in checkers:
                if theirs := tuple(checker for checker in checkers if checker != seat):
                    yield Captured(seat, square, theirs)
                yield Reserved(seat, square, checkers.count(seat))
            case _:
                yield event
