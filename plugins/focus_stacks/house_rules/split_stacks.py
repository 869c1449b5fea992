"""A house rule that adds actions, and leaves it to the game to carry them out."""

from collections.abc import Iterable, Iterator
from functools import cache

from attrs import evolve

from tabletop import Action, Event, HouseRule, Rng

from ..actions import route
from ..stacks import StacksState


class SplitStacks(HouseRule[StacksState]):
    """You may start a turn with only the top of a stack, and leave the rest behind."""

    id = "split-stacks"
    name = "Split stacks"
    rulesets = ("focus-stacks",)

    def legal(self, state: StacksState, seat: int) -> Iterator[Action]:
        for action in super().legal(state, seat):
            yield action
            if not state.path and (step := route(action)):
                yield from splits(*step, height=len(state.board[step[0]]))

    def decide(self, state: StacksState, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        step, _, count = action.partition("/")
        if count:
            # Shown only the top, the game and the other house rules treat it as any other step.
            source = step[:2]
            top = state.board[source][-int(count) :]
            state = evolve(state, board=state.board.put(source, top))
        return super().decide(state, seat, step, rng)


@cache
def splits(source: str, target: str, height: int) -> tuple[Action, ...]:
    return tuple(
        Action(
            f"{source}-{target}/{count}",
            f"Top {count} of {source} to {target}",
            (source, f"top {count}", target),
        )
        for count in range(1, height)
    )
