"""From a view of `focus-classic` for three or four to the engine's plans."""

from collections.abc import Iterator
from functools import lru_cache
from math import exp, inf, tanh
from time import perf_counter
from typing import Any

import numpy as np

from tabletop import Game, Plan, Rng, Sight, View

from ..classic import CAPTURES_TO_WIN, MAX_HEIGHT
from .cache import compiler
from .evaluation import WON
from .levels import SearchSettings
from .loading import NUMBERS, blank, first_step, stack_number, tables
from .many_seats_search import DEEPEST, MEMORY, NO_MOVE, RESERVE, STACKS
from .memory import EMPTY, Memory
from .search import CLOCK, UNBOUNDED

_CONFIDENCE = 0.25
"""The log-odds of winning for each point of the search's score."""
_FINISHING_LEAD, _FINISHING = 10.0, 3.0
"""From such a lead, partners count each of the other side's stacks for so much more."""


def plans(
    sight: Sight, settings: SearchSettings, rng: Rng, seconds: float, to_lose: bool
) -> Iterator[Plan]:
    """Every legal move that the plain game has, best first."""
    deadline, memory = perf_counter() + seconds, load(sight.game, sight.view)
    if memory.teams and not to_lose and _static_score(memory) > _FINISHING_LEAD:
        memory = load(sight.game, sight.view, _FINISHING)
    memory.goal, memory.most_work = -1 if to_lose else 1, settings.work
    moves = {a.text: move for a in sight.legal if (move := _move(memory, a.text))}
    noise = {text: settings.noise * rng.below(1000) / 1000 for text in moves}
    ranked, scores = list(moves), dict.fromkeys(moves, 0.0)
    for depth in range(1, int(min(settings.depth, DEEPEST)) + 1):
        memory.deadline, best, found = deadline if depth > 1 else inf, -UNBOUNDED, {}
        for text in ranked:
            score = compiler.code.try_move(memory, CLOCK, *moves[text], depth, best - noise[text])
            if memory["stopped"]:
                break
            found[text], best = score, max(best, score + noise[text])
        scores |= found
        # The sort is stable, so a move that was only shown to be no better stays behind.
        ranked[: len(found)] = sorted(found, key=lambda text: -found[text] - noise[text])
        if memory.stopped or abs(best) > WON / 2 or perf_counter() > deadline:
            break
    return (Plan((text,), _chances(memory, scores[text])) for text in ranked)


def static_chances(game: Game, view: View) -> tuple[float, ...]:
    """Each seat's expected score, with no search."""
    memory, odds = load(game, view), []
    for seat in range(game.seats):
        memory["seat"] = seat
        odds.append(exp(_CONFIDENCE * max(-40, min(_static_score(memory), 40)) / 2))
    return tuple(each / sum(odds) * (2 if memory["teams"] else 1) for each in odds)


def load(game: Game, view: View, finishing: float = 0) -> Memory:
    """Compiled code checks no bounds, and an unknown house rule may show anything, so this does."""
    seats, seat = game.seats, range(game.seats)[view["to_move"]]
    memory = _template(seats, seats == 4 and game.ruleset.options.teams).copy()
    worth, cells = memory["worth"], [EMPTY] * len(NUMBERS)
    if finishing:
        worth[1 - seat % 2 :: 2] += finishing
    held, material = [0] * 4, [0.0] * 4
    for square, pieces in view["board"].items():
        cells[NUMBERS[square]] = stack = stack_number(tuple(pieces), seats, MAX_HEIGHT)
        held[stack & 3] |= 1 << NUMBERS[square]
        material[stack & 3] += worth[stack]
    memory["cells"], memory["seat"], tally = cells, seat, memory["tallies"][0]
    tally["held"], tally["material"] = np.array(held, np.uint64).view(np.int64), material
    tally["reserves"][:seats] = view["reserves"]
    tally["captives"].reshape(4, 4)[:seats, :seats] = view["captured_from"]
    return memory


def _static_score(memory: Memory) -> float:
    return float(compiler.code.try_move(memory, CLOCK, NO_MOVE, 0, 0, 0.0))


def _move(memory: Memory, text: str) -> tuple[int, int] | None:
    """The source and target, if the action is a drop or a move that the plain game allows."""
    match first_step(text):
        case None, int(target) if len(text) == len("@a1"):
            return RESERVE, target
        case int(source), int(target) if len(text) == len("a1-a2"):
            reach = memory["reach"][source][memory["height"][memory["cells"][source]]]
            return (source, target) if int(reach) >> target & 1 else None
    return None


def _chances(memory: Memory, score: float) -> tuple[float, ...]:
    seats, seat = range(memory.seats), memory.seat
    if memory.teams:
        own = (1 + tanh(_CONFIDENCE * score / 2)) / 2
        return tuple(1 - own if (each - seat) % 2 else own for each in seats)
    odds, rivals = exp(min(_CONFIDENCE * score, 40)), len(seats) - 1
    return tuple((odds if each == seat else 1) / (odds + rivals) for each in seats)


@lru_cache
def _template(seats: int, teams: bool) -> Any:
    memory = blank(MEMORY)
    memory.seats, memory.teams, memory.goal = seats, teams, 1
    memory.captures_to_win = CAPTURES_TO_WIN[seats]
    for name in ("squares", "reach", "distance"):
        memory[name] = tables(True, True)[name]
    for stack in range(4, STACKS):
        pieces = [int(piece) for piece in np.base_repr(stack, 4)[1:]]
        friends = sum(p == pieces[-1] or (teams and p == pieces[-1] ^ 2) for p in pieces)
        memory.height[stack] = len(pieces)
        memory.worth[stack] = _worth(len(pieces), friends, teams)
    return memory


def _worth(height: int, friends: int, teams: bool) -> float:
    """For partners, much as was fitted for two players. Alone, any piece pushed off counts."""
    if teams:
        return 0.32 * height + 0.5 * (2 * friends - height) - 0.4
    return 0.45 * height + 0.15 * friends - 0.15
