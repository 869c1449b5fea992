from collections.abc import Iterable
from typing import Any

from focus_stacks import Checkerboard, Removed, TurnEnded
from tabletop import Action, Event, HouseRule, Mark, Outcome, Rng, Viewer, hookimpl

BEACONS = ("b4", "d5", "e4", "g5")


class Beacons(HouseRule[Any]):
    """Instead of moving, burn your top checker on a beacon to light it. Light two to win."""

    id = "beacons"
    name = "Beacons"
    rulesets = ("focus-stacks",)
    secrets = False
    memory: tuple[tuple[int, str], ...] = ()  # Who has lit which. Both seats may light each one.

    def legal(self, state: Any, seat: int) -> Iterable[Action]:
        """Add the action. No square carries its first pick, so that becomes a button."""
        yield from super().legal(state, seat)
        board = Checkerboard.of(state)
        is_to_start = seat == board.to_move and not board.path
        for square in BEACONS:
            if is_to_start and board.top(square) == seat and (seat, square) not in self.memory:
                yield Action(f"light {square}", f"Light {square}", ("Light a beacon", square))

    def decide(self, state: Any, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        """Say what happens in the game's own events, which it applies and tells."""
        if action.startswith("light "):
            return [Removed(seat, action[-2:], 1), TurnEnded()]
        return super().decide(state, seat, action, rng)

    def remember(self, state: Any, event: Event) -> tuple[tuple[int, str], ...]:
        """The board forgets a burnt checker, so keep the score in the rule's memory."""
        if isinstance(event, Removed) and event.seat is not None and event.square in BEACONS:
            return (*self.memory, (event.seat, event.square))
        return self.memory

    def marks(self, state: Any, viewer: Viewer) -> Iterable[Mark]:
        yield from super().marks(state, viewer)
        yield from (Mark(square, "A beacon: light two to win") for square in BEACONS)
        for seat, square in self.memory:
            yield Mark(square, f"Lit by {self.seat_name(seat)}", seat=seat)

    def outcome(self, state: Any) -> Outcome | None:
        for seat in range(self.seats):
            if sum((seat, square) in self.memory for square in BEACONS) >= 2:
                return Outcome([seat], f"{self.seat_name(seat)} lit two beacons")
        return super().outcome(state)  # The game's own endings still count.

    def evaluate(self, state: Any, seat: int) -> float:
        lead = sum(1 if who == seat else -1 for who, _ in self.memory)  # So that bots want them.
        return ((super().evaluate(state, seat) or 0) + lead / 2) / 2


@hookimpl
def tabletop_house_rules() -> list[type[Beacons]]:
    return [Beacons]
