"""Searching one turn deeper at a time, and putting the answer in the game's words."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import tanh
from time import perf_counter

import numpy as np
from attrs import evolve

from tabletop import Game, Plan, Rng, Sight, View

from ..actions import DROPS, END, move
from ..board import SQUARES
from .bans import impose
from .cache import compiler
from .evaluation import WON
from .learnt import Learnt, learnt_worth
from .levels import KNOWN_RULES, SearchSettings
from .loading import bar_all_but, borrowed, load, set_root
from .memory import DANGERS, MAX_DEPTH, MOST_PROPOSALS, PATH_BITS, SPLIT, SPLIT_SHIFT, Memory
from .objectives import pursue
from .search import CLOCK
from .worth import tuned

_RUNNER_UP_SHARE = 0.3
"""The time for each further proposal, as a share of that for the first."""
_FINISHING_LEAD = 8.0
"""In the classic game, the lead in log-odds from which covering stacks matters most."""
_FINISHING = 4.0
"""What each of the other's stacks and reserves then counts for, besides its usual worth."""
_BARE = {"board": {}, "to_move": 0, "turns_left": 2, "lost": [0, 0], "reserves": [0, 0]}


def plans(
    sight: Sight,
    settings: SearchSettings,
    rng: Rng,
    seconds: float,
    to_lose: bool,
    learnt: Learnt | None,
    findings: tuple[str, ...],
    eagerness: float,
) -> Iterator[Plan]:
    """The best turn; then, for as long as more are asked for, the next best."""
    started, game, view = perf_counter(), sight.game, sight.view
    if view.get("swapping"):
        yield from _swaps(sight, settings, rng, to_lose)
        return
    with borrowed(game, view) as memory:
        if not set(game.house_rules) <= set(KNOWN_RULES):
            impose(memory, game)
        memory.goal = -1 if to_lose else 1
        if findings:
            pursue(memory, findings, eagerness)
        if learnt:
            memory.worth += memory.goal * learnt_worth(learnt, game)
        bar_all_but(memory, sight.legal)
        _play_as(memory, settings, rng)
        # Studying the rules or what was learnt, which is done once, must leave time to search.
        deadline = max(started + seconds, perf_counter() + seconds / 2)
        for proposals in range(MOST_PROPOSALS):
            memory.proposals = proposals
            depth = _deepen(memory, settings, deadline)
            if not memory.best_path:
                return
            yield Plan(actions_of(memory), chances_of(memory, game.ruleset.id))
            settings = evolve(settings, depth=max(depth, 1))
            deadline = perf_counter() + _RUNNER_UP_SHARE * seconds


def static_chances(game: Game, view: View) -> tuple[float, float]:
    """Each seat's expected score, with no search."""
    worth = set_root(_scratch(game), game, view)
    return _chances(worth, 1 - view["to_move"], game.ruleset.id)


def analyse(memory: Memory, settings: SearchSettings, rng: Rng, deadline: float) -> int:
    """Leave the best turn and its score in the memory, and give the depth that was completed."""
    _play_as(memory, settings, rng)
    return _deepen(memory, settings, deadline)


def _deepen(memory: Memory, settings: SearchSettings, deadline: float) -> int:
    memory.deadline, memory.stopped = deadline, False
    memory.work = memory.next_look = memory.best_path = memory.best_score = depth = 0
    while depth < min(settings.depth, MAX_DEPTH) and abs(memory.best_score) < WON / 2:
        settled = memory.best_score
        compiler.code.search_root(memory, CLOCK, depth + 1)
        if memory.stopped or not memory.best_path:
            if depth:
                # A lower score may only mean that the search had yet to reach the remedy.
                memory.best_score = max(memory.best_score, settled)
            break
        depth += 1
    return depth


def _play_as(memory: Memory, settings: SearchSettings, rng: Rng) -> None:
    memory.most_steps, memory.most_work = settings.steps, settings.work
    memory.noise, memory.salt = settings.noise, rng.below(1 << 62)
    if not settings.sees_danger:
        for name in DANGERS:
            memory.weights[name] = 0
    if memory.goal < 0:
        return
    if memory.classic:
        _finish_if_won(memory, settings)
    else:
        _advance(memory, settings)


def _advance(memory: Memory, settings: SearchSettings) -> None:
    """Draw the seat towards the other side; the more so as a stalemate nears that it cannot win."""
    seat, root, aggression = memory.seat, memory.turns[0], settings.aggression
    if root["tally"][seat] >= root["tally"][1 - seat]:
        memory.contempt = settings.contempt
        aggression += settings.impatience * (1 - root["turns_left"] / memory.quiet_turns)
    theirs = (root["held"][1 - seat] >> np.arange(64) & 1).astype(bool)
    if aggression and theirs.any():
        way_to_go = np.outer(memory.height[seat::2], memory.distance[theirs].min(axis=0))
        memory.worth[seat::2] += way_to_go * (aggression if seat else -aggression)


def _finish_if_won(memory: Memory, settings: SearchSettings) -> None:
    """The fitted weights would rather hoard reserves than spend them on the last few stacks."""
    seat, root = memory.seat, memory.turns[0]
    lead = (-root["material"] if seat else root["material"]) + memory.weights["reserve"] * (
        root["tally"][seat] - root["tally"][1 - seat]
    )
    if settings.sees_danger and lead > _FINISHING_LEAD:
        memory.worth[1 - seat :: 2] += _FINISHING if seat else -_FINISHING


def _swaps(sight: Sight, settings: SearchSettings, rng: Rng, to_lose: bool) -> list[Plan]:
    """The opening swaps, by how the board looks after each."""
    board, seat = sight.view["board"], sight.seat

    def plan(text: str) -> Plan:
        one, other = text.split("=")
        swapped = {**board, one: board[other], other: board[one]}
        chances = static_chances(sight.game, {**sight.view, "board": swapped, "to_move": 1 - seat})
        return Plan((text,), chances[::-1] if to_lose else chances)

    def merit(plan: Plan) -> float:
        assert plan.chances
        return plan.chances[seat] + settings.noise * rng.below(1000) / 25_000

    swaps = [plan(action.text) for action in sight.legal if "=" in action.text]
    return sorted(swaps, key=merit, reverse=True)


def actions_of(memory: Memory) -> tuple[str, ...]:
    """The actions that play the best turn."""
    path = int(memory.best_path)
    squares: list[str] = []
    while path:
        path, square = divmod(path, 1 << PATH_BITS)
        squares += SQUARES[square - 1 : square] if square else ()
    steps = [move(source, target).text for source, target in pairwise(squares)]
    if not steps and not memory.turns[0]["steps"]:
        return (DROPS[squares[0]].text,)
    if (lifted := (int(memory.best_path) >> SPLIT_SHIFT) - SPLIT) > 0:
        steps[0] += f"/{lifted}"
    stops = not memory.classic and (memory.best_stops_early or not steps)
    return (*steps, END.text) if stops else tuple(steps)


def chances_of(memory: Memory, ruleset: str) -> tuple[float, float]:
    """Each seat's expected score, if the best turn is played."""
    return _chances(memory.best_score, memory.seat, ruleset)


def _chances(score: float, seat: int, ruleset: str) -> tuple[float, float]:
    own = (1 + tanh(score * tuned()[ruleset]["confidence"] / 2)) / 2
    return (1 - own, own) if seat else (own, 1 - own)


@lru_cache(maxsize=4)
def _scratch(game: Game) -> Memory:
    return load(game, _BARE)
