"""The game in `peer/load.js`, as a plugin."""

from collections.abc import Sequence
from typing import TypeAlias

from attrs import frozen

from tabletop import Action, Event, Outcome, Rng, Ruleset, View, Viewer, event, hookimpl

STEPS = [
    [
        Action(f"{a}-{b}")
        for b in range(64)
        if a != b and abs(a // 8 - b // 8) < 2 and abs(a % 8 - b % 8) < 2
    ]
    for a in range(64)
]
Cells: TypeAlias = tuple[tuple[int, ...], ...]


@event("stepped")
class Stepped:
    source: int
    target: int


@event("passed")
class Passed:
    pass


@frozen
class State:
    cells: Cells
    to_move: int


class StandIn(Ruleset[State]):
    """Move a top checker one square, for ever."""

    id = "stand-in"
    name = "Stand-in"
    secrets = False
    events = (Stepped, Passed)

    def initial(self) -> State:
        return State(((0,),) * 16 + ((),) * 32 + ((1,),) * 16, 0)

    def legal(self, state: State, seat: int) -> Sequence[Action]:
        if seat != state.to_move:
            return ()
        steps: list[Action] = []
        for cell, from_here in zip(state.cells, STEPS, strict=True):
            if cell and cell[-1] == seat:
                steps += from_here
        return steps or [Action("pass")]

    def decide(self, state: State, seat: int, action: str, rng: Rng) -> Sequence[Event]:
        return [Passed() if action == "pass" else Stepped(*map(int, action.split("-")))]

    def evolve(self, state: State, event: Event) -> State:
        cells = list(state.cells)
        if isinstance(event, Stepped):
            cells[event.target] += cells[event.source][-1:]
            cells[event.source] = cells[event.source][:-1]
        return State(tuple(cells), 1 - state.to_move)

    def outcome(self, state: State) -> Outcome | None:
        return None

    def view(self, state: State, viewer: Viewer) -> View:
        return {"cells": state.cells}

    def describe(self, event: Event, viewer: Viewer) -> str:
        return f"{event.source} to {event.target}" if isinstance(event, Stepped) else "A pass"


@hookimpl
def tabletop_rulesets() -> list[type[StandIn]]:
    return [StandIn]
