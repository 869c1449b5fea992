"""A house rule that adds actions, and leaves it to the game to carry them out."""

from collections.abc import Iterable, Iterator
from functools import cache

from focus_stacks import Checkerboard, route
from tabletop import Action, Event, HouseRule, Rng, hookimpl


class SplitStacks(HouseRule[object]):
    """You may start a turn with only the top of a stack, and leave the rest behind."""

    id = "split-stacks"
    name = "Split stacks"
    rulesets = ("focus-stacks",)
    template = "split_stacks.html"
    stylesheet = "split_stacks.css"

    def legal(self, state: object, seat: int) -> Iterator[Action]:
        board = Checkerboard.of(state)
        stacks, is_first_step = board.stacks, not board.path
        for action in super().legal(state, seat):
            yield action
            if is_first_step and (step := route(action)):
                yield from splits(*step, height=len(stacks[step[0]]))

    def decide(self, state: object, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        step, _, count = action.partition("/")
        if count:
            # Shown only the top, the game and the other house rules treat it as any other step.
            board, source = Checkerboard.of(state), step[:2]
            state = board.put(source, board.stacks[source][-int(count) :]).state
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


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [SplitStacks]
