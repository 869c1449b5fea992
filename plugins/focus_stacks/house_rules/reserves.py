"""A house rule with an option, events, a memory and a panel of its own."""

from collections.abc import Iterable, Iterator
from functools import cache

from attrs import frozen

from focus_stacks import Captured, Checkerboard, TurnEnded
from tabletop import (
    Action,
    Event,
    HouseRule,
    Outcome,
    Phrase,
    Rng,
    Sentence,
    View,
    Viewer,
    event,
    hookimpl,
    option,
)


@frozen
class ReservesOptions:
    start: int = option(0, "Reserves at the start", minimum=0, maximum=8)


@event("reserved")
class Reserved:
    """`count` checkers left the bottom of the square for the seat's reserve."""

    seat: int
    square: str
    count: int


@event("dropped")
class Dropped:
    """One of the seat's reserves went on top of the square."""

    seat: int
    square: str


class Reserves(HouseRule[object]):
    """Your own checkers that you push off are not lost. Instead of moving, you may drop one back
    on any square, and while you have one you are still in the game.
    """

    id = "reserves"
    name = "Reserves"
    rulesets = ("focus-stacks",)
    events = (Reserved, Dropped)
    secrets = False
    template = "reserves.html"
    stylesheet = "reserves.css"
    options: ReservesOptions
    memory: tuple[int, ...] = (0, 0)
    """How many checkers each seat has saved, less those that it has dropped."""

    def held(self, seat: int) -> int:
        return self.options.start + self.memory[seat]

    def legal(self, state: object, seat: int) -> Iterator[Action]:
        yield from super().legal(state, seat)
        board = Checkerboard.of(state)
        if seat == board.to_move and not board.path and self.held(seat):
            yield from drops(board.squares)

    def decide(self, state: object, seat: int, action: str, rng: Rng) -> Iterator[Event]:
        if action.startswith("@"):
            square = action[1:]
            captures = Checkerboard.of(state).captures(seat, square, [seat])
            return saving_own([Dropped(seat, square), *captures, TurnEnded()])
        return saving_own(super().decide(state, seat, action, rng))

    def evolve(self, state: object, event: Event) -> object:
        match event:
            case Dropped(seat, square):
                board = Checkerboard.of(state)
                return board.put(square, [*board.stacks[square], seat]).highlight(square).state
            case Reserved(_, square, count):
                # The stalemate count runs on, or dropping and saving could go on for ever.
                board = Checkerboard.of(state)
                return board.put(square, board.stacks[square][count:]).state
        return super().evolve(state, event)

    def remember(self, state: object, event: Event) -> tuple[int, ...]:
        if not isinstance(event, Dropped | Reserved):
            return self.memory
        saved = list(self.memory)
        saved[event.seat] += event.count if isinstance(event, Reserved) else -1
        return tuple(saved)

    def outcome(self, state: object) -> Outcome | None:
        outcome = super().outcome(state)
        if outcome is None or outcome != self.ruleset.outcome(state):
            return outcome
        board = Checkerboard.of(state)
        holders = {board.top(square) for square in board.stacks}
        if all(seat in holders or self.held(seat) for seat in (0, 1)):
            # Shown a stack of each side, the game can only find a stalemate.
            return self.ruleset.outcome(board.put("a1", [0]).put("h8", [1]).state)
        return outcome

    def view(self, state: object, viewer: Viewer) -> View:
        return {**super().view(state, viewer), "reserves": [self.held(0), self.held(1)]}

    def reword(self, phrase: Phrase) -> str:
        view, seat = phrase.view, phrase.seat
        if phrase.name == "pick" and seat is not None and view["reserves"][seat]:
            can_move = any(stack[-1] == seat for stack in view["board"].values())
            return f"{phrase.text} Or drop a reserve." if can_move else "Drop a reserve."
        if phrase.name == "goal":
            return f"{phrase.text} A reserve keeps you in the game."
        return phrase.text

    def describe(self, event: Event, viewer: Viewer) -> str:
        match event:
            case Dropped(seat, square):
                return Sentence(
                    f"{self.seat_name(seat)} drops a reserve on {square}.", f"drop {square}"
                )
            case Reserved(seat, _, count):
                return Sentence(
                    f"{count} to {self.seat_name(seat)}’s reserve.", f"+{count} in reserve"
                )
        return super().describe(event, viewer)

    def evaluate(self, state: object, seat: int) -> float:
        own, theirs = self.held(seat), self.held(1 - seat)
        lead = (own - theirs) / (own + theirs + 2)
        return 0.7 * (super().evaluate(state, seat) or 0) + 0.3 * lead


@cache
def drops(squares: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(Action(f"@{sq}", f"Drop a reserve on {sq}", ("reserve", sq)) for sq in squares)


def saving_own(events: Iterable[Event]) -> Iterator[Event]:
    """The events, with the mover's own checkers taken out of each capture and reserved."""
    for each in events:
        match each:
            case Captured(seat, square, checkers) if seat in checkers:
                if theirs := tuple(checker for checker in checkers if checker != seat):
                    yield Captured(seat, square, theirs)
                yield Reserved(seat, square, checkers.count(seat))
            case _:
                yield each


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [Reserves]
