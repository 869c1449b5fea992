"""Which steps an unknown house rule forbids, as far as some random play through it shows.

A search that counts on forbidden recaptures gives its stacks away. So each step that the plain game
lists is noted, with whether the table allowed it. A kind of step that was often refused and never
allowed is left out of the search. Whatever this misses, the real rules still have the last word.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop import Game, Position, Rng, Viewer

from ..board import SQUARES
from .loading import first_step, is_classic, tables_of
from .memory import LANDINGS, TALLEST, Memory

_ACTIONS = 400
_LEAST_REFUSALS = 4
_HARMLESS = 0.6
"""What is taken off each checker of a stack that can take nothing, in log-odds."""
_ROUTES = (2, 64, 64)
"""Steps by their seat, source and target."""


class Bans(NamedTuple):
    routes: NDArray[np.bool_]
    landings: NDArray[np.bool_]


@lru_cache(maxsize=8)
def bans_of(game: Game) -> Bans | None:
    noted = np.array(list(_observe(game)), np.int64).reshape(-1, 8).T
    is_refused = noted[7] == 0
    if not is_refused.any():
        return None
    bans = Bans(np.zeros(_ROUTES, bool), np.zeros(LANDINGS, bool))
    kinds = [
        *((bans.routes, kind, kind[*noted[:3]]) for kind in _kinds_of_route()),
        *((bans.landings, kind, kind[*noted[3:7]]) for kind in _kinds_of_landing(game)),
    ]
    # The fewest bans that explain the refusals, so that none is blamed for another's.
    unexplained = is_refused.copy()
    while True:
        explained = []
        for _, kind, seen in kinds:
            refusals = np.bincount(seen[unexplained], minlength=kind.max() + 1)
            refusals[seen[~is_refused]] = 0
            explained.append(refusals)
        best = max(range(len(kinds)), key=lambda index: explained[index].max())
        if explained[best].max() < _LEAST_REFUSALS:
            return bans
        (banned, kind, seen), label = kinds[best], explained[best].argmax()
        banned |= kind == label
        unexplained &= seen != label


def impose(memory: Memory, game: Game) -> None:
    """Take the table's bans out of what the search may play and fear."""
    if (bans := bans_of(game)) is not None:
        memory.has_bans, memory.banned = True, bans.landings
        memory.reach = _reach(game)
        _discount_harmless(memory, bans)


def _discount_harmless(memory: Memory, bans: Bans) -> None:
    """Height is worth less in a stack that may not land on what the other side has."""
    barred = np.asarray(bans.landings[:, :, :, 0].all(axis=0))
    for seat in (0, 1):
        theirs = (memory.turns[0]["held"][1 - seat] >> np.arange(64) & 1).astype(bool)
        prey = memory.height[memory.cells[theirs]]
        if barred[:, prey].any():
            heights = memory.height[seat::2]
            safe = barred[:, prey] @ prey.astype(float) / prey.sum()
            loss = _HARMLESS * heights * safe[heights]
            memory.worth[seat::2] += loss[:, None] * (1 if seat else -1)


@lru_cache(maxsize=8)
def _reach(game: Game) -> NDArray[np.int64]:
    bans, plain = bans_of(game), tables_of(game)["reach"].astype("<i8")
    assert bans
    reach = np.unpackbits(plain.view(np.uint8), bitorder="little").reshape(64, -1, 64).astype(bool)
    reach = reach & ~bans.routes[:, :, None, :] if is_classic(game) else _walk(reach, bans)
    return np.packbits(reach, bitorder="little").view("<i8").reshape(2, 64, -1)


def _walk(plain: NDArray[np.bool_], bans: Bans) -> NDArray[np.bool_]:
    """Where each seat can get to from each square, in up to so many steps."""
    steps, reach = plain[:, 1] & ~bans.routes, np.zeros((2, *plain.shape), bool)
    for count in range(1, TALLEST + 1):
        before = reach[:, :, count - 1]
        is_banned = bans.landings[count - 1].all()
        reach[:, :, count] = before if is_banned else before | steps | before @ steps
    return reach & plain


def _observe(game: Game) -> Iterator[tuple[int, ...]]:
    """Each plain step's place in the routes and in the landings, and whether it was allowed."""
    rng, position = Rng("bans"), None
    for _ in range(_ACTIONS):
        if position is None or position.outcome:
            position, _events = game.start(rng)
            continue
        seat, view = position.to_act[0], position.view(Viewer())
        board, moving = view["board"], view.get("moving")
        taken = min(moving["steps_taken"], TALLEST - 1) if moving else 0
        legal = {action.text for action in position.legal(seat)}
        for action in game.ruleset.legal(position.state, seat):
            source, target = first_step(action.text) or (None, 0)
            if source is not None:
                stack, under = board.get(SQUARES[source], ()), board.get(SQUARES[target], ())
                is_own = bool(under) and under[-1] == seat
                heights = min(len(stack), TALLEST), min(len(under), TALLEST)
                yield seat, source, target, taken, *heights, is_own, action.text in legal
        position = _play_on(position, seat, board, rng)


def _play_on(position: Position, seat: int, board: Any, rng: Rng) -> Position:
    """Piling up shows more kinds of step than wandering does."""
    some = [rng.choice(position.legal(seat)) for _ in range(2)]
    action = max(some, key=lambda each: len(board.get(each.text[-2:], ())))
    return position.play(seat, action.text, rng)[0]


def _kinds_of_route() -> list[NDArray[np.int64]]:
    seat, source, target = np.indices(_ROUTES)
    across, up = target % 8 - source % 8 + 7, target // 8 - source // 8 + 7
    direction = 15 * across + up
    own = [2 * kind + seat for kind in (np.sign(up - 7) + 1, direction, source, target)]
    return [direction, target, source, np.maximum(abs(across - 7), abs(up - 7)), *own]


def _kinds_of_landing(game: Game) -> list[NDArray[np.int64]]:
    taken, height, under, is_own = np.indices(LANDINGS)
    onto = np.where(under > 0, 1 + is_own, 0)
    overflows = height + under > game.ruleset.options.max_height
    amounts = (0 * taken, overflows, np.sign(height - under) + 1, taken > 0, under, height + under)
    return [
        taken,
        height,
        *(3 * amount + onto for amount in amounts),
        3 * (9 * height + under) + onto,
    ]
