"""Alpha-beta search over whole turns.

A position has thousands of turns, so only the most promising are searched to the full depth. The
others get a shallower look, and the full one only if that look beats the best so far.
"""

from collections.abc import Callable, Sequence
from ctypes import CFUNCTYPE, c_double
from time import perf_counter
from typing import TypeAlias

from .compiling import compiled, recursive, variable
from .evaluation import WON, danger, is_over, result, standing
from .memory import PATH_BITS, TABLE_SLOTS, Memory, Turn
from .turns import can_go_on, count_in, list_turns

Clock: TypeAlias = Callable[[], float]
CLOCK = CFUNCTYPE(c_double)(perf_counter)
"""The clock, in a form that compiled code can call."""

UNBOUNDED = 2 * WON
HAIR = 1e-6
AT_LEAST, AT_MOST = 1, 2
WORK_BETWEEN_LOOKS = 2000
"""How often the clock is read: several times a millisecond."""

FULL_WIDTH = 4
"""How many turns of a position are searched to the full depth unasked."""
SORTED_WIDTH = 24
"""How many are searched best first, and at most one turn less deep."""


@compiled
def place(memory: Memory, squares: bytes, numbers: Sequence[int]) -> float:
    """Set the root. `numbers` are the seat to move, the turns left, the tallies and the stacks."""
    root = memory.turns[0]
    root.key = root.full = root.steps = root.barred = 0
    memory.seat, root.turns_left, root.material = numbers[0], numbers[1], 0.0
    for seat in range(2):
        root.held[seat] = root.power[seat] = 0
        root.tally[seat], root.saved[seat] = numbers[2 + seat], numbers[4 + seat]
    for index in range(len(squares)):
        square, stack = variable(squares[index]), numbers[6 + index]
        memory.cells[square] = stack
        count_in(memory, root, stack, square, 1)
    return standing(memory, root, 1 - memory.seat) - danger(memory, root, 1 - memory.seat)


@compiled
def search_root(memory: Memory, clock: Clock, depth: int) -> float:
    zero = variable(0)
    return search(memory, clock, zero, zero + 1, zero, depth, -UNBOUNDED, UNBOUNDED)


@recursive
def search(
    memory: Memory, clock: Clock, at: int, free: int, ply: int, depth: int, low: float, high: float
) -> float:
    """The score, for the seat to move, of the position after `memory.turns[at]`.

    It is exact only between `low` and `high`. Turns are listed from `free` on. At the root, each
    better turn is written to `memory.best_path` as soon as it is known to be better.
    """
    before, seat = memory.turns[at], (memory.seat + ply) & 1
    key = _table_key(before, ply) ^ memory.search
    entry = memory.table[key & (TABLE_SLOTS - 1)]
    remembered = entry.path if entry.key == key else 0
    if ply and remembered and entry.depth >= depth and _settles(entry, low, high):
        return float(entry.score)

    best, best_path, tried = -UNBOUNDED, 0, 0
    killer, older_killer = memory.killers[ply][0], memory.killers[ply][1]
    # A turn that refuted a neighbouring position often spares listing all the others.
    for stage in range(4):
        only = (remembered, killer, older_killer, 0)[stage]
        if stage < 3 and (not only or (stage and only == remembered)):
            continue
        start, end = list_turns(memory, before, seat, free, only)
        if depth > 1:
            for index in range(start, end):
                if _must_stop(memory, clock):
                    return 0.0
                turn = memory.turns[index]
                turn.promise = _judge(memory, turn, seat, ply, -UNBOUNDED)

        # The leaders are picked out best first, and marked; then the rest come as listed.
        leaders = min(SORTED_WIDTH, end - start) if depth > 1 else 0
        for rank in range(start - leaders, end):
            index = rank if rank >= start else _most_promising(memory, start, end)
            turn = memory.turns[index]
            if not ply and _is_unwanted(memory, turn):
                turn.promise = -UNBOUNDED
                continue
            noise = 0.0 if ply else _noise(memory, turn)
            floor = max(low, best) - noise
            if depth == 1:
                score = _judge(memory, turn, seat, ply, floor)
            elif turn.promise == -UNBOUNDED:
                continue
            else:
                score, turn.promise = turn.promise, -UNBOUNDED
                less = 0 if tried < FULL_WIDTH else 1 if rank < start else 2
                ahead = max(depth - 1 - less, 0 if ply else 1)
                if not is_over(memory, turn, seat) and (ahead or score > floor):
                    covered = _show(memory, turn)
                    # Each look is dearer than the last, and is taken only if the last was good.
                    ahead, ceiling = max(ahead, 1), floor + HAIR if tried else high - noise
                    while True:
                        score = -search(memory, clock, index, end, ply + 1, ahead, -ceiling, -floor)
                        if score <= floor or memory.stopped:
                            break
                        if ahead < depth - 1:
                            ahead = depth - 1
                        elif ceiling <= score < high - noise:
                            ceiling = high - noise
                        else:
                            break
                    _hide(memory, turn, covered)
            if _must_stop(memory, clock):
                return 0.0
            tried += 1
            if score + noise > best:
                best, best_path = score + noise, turn.path
                if not ply:
                    memory.best_path, memory.best_score = best_path, score
                    memory.proposed[memory.proposals] = turn.key
                    memory.best_stops_early = can_go_on(memory, turn, seat, before.steps)
                if best >= high:
                    break
        if best >= high:
            if best_path != killer:
                memory.killers[ply][0], memory.killers[ply][1] = best_path, killer
            break

    if not best_path and ply:
        # Only a ban leaves a seat no turn: in the classic game that loses, and otherwise passes.
        return ply - WON if memory.classic else -standing(memory, before, 1 - seat)
    entry.key, entry.path, entry.score, entry.depth = key, best_path, best, depth
    entry.bound = AT_LEAST if best >= high else AT_MOST if best <= low else 0
    return best


@compiled
def _judge(memory: Memory, turn: Turn, seat: int, ply: int, floor: float) -> float:
    """The turn's score with no search; or some bound on it, if that is no more than `floor`."""
    if is_over(memory, turn, seat):
        return result(memory, turn, seat, ply)
    score = standing(memory, turn, seat)
    if score > floor and memory.goal > 0:
        memory.work += 4
        covered = _show(memory, turn)
        score -= danger(memory, turn, seat)
        _hide(memory, turn, covered)
    return score


@compiled
def _show(memory: Memory, turn: Turn) -> tuple[int, int]:
    """Bring `cells` up to date with the turn, and give what `_hide` needs to undo that."""
    covered = memory.cells[turn.source], memory.cells[turn.square]
    memory.cells[turn.source] = turn.left
    memory.cells[turn.square] = turn.stack
    return covered


@compiled
def _hide(memory: Memory, turn: Turn, covered: tuple[int, int]) -> None:
    memory.cells[turn.source], memory.cells[turn.square] = covered


@compiled
def _most_promising(memory: Memory, start: int, end: int) -> int:
    best, promise = start, -UNBOUNDED
    for index in range(start, end):
        if memory.turns[index].promise > promise:
            best, promise = index, memory.turns[index].promise
    return best


@compiled
def _is_unwanted(memory: Memory, turn: Turn) -> bool:
    """Whether a turn from the root has been proposed already, or is known to be illegal."""
    for index in range(memory.proposals):
        if memory.proposed[index] == turn.key:
            return True
    step = (turn.path >> PATH_BITS & (1 << PATH_BITS) - 1) - 1
    if step < 0:
        return bool(memory.barred_drops >> turn.source & 1)
    return bool(memory.barred_steps[turn.source] >> step & 1)


@compiled
def _noise(memory: Memory, turn: Turn) -> float:
    """A bonus that is fixed for one search, and unrelated from turn to turn."""
    return float(memory.noise * ((turn.key ^ memory.salt) % 1021) / 1021)


@compiled
def _table_key(turn: Turn, ply: int) -> int:
    # With the ply in the key, the distance to a win needs no correcting when it is read back.
    counts = ((turn.turns_left * 1024 + turn.tally[0]) * 1024 + turn.tally[1]) * 32 + ply
    saved = turn.saved[0] * 64 + turn.saved[1]
    return int(turn.key ^ counts * 40_503_001 ^ saved * 1_000_000_000_039)


@compiled
def _settles(entry: Turn, low: float, high: float) -> bool:
    """Whether what is remembered of a position makes searching it needless."""
    if entry.bound == AT_LEAST:
        return bool(entry.score >= high)
    return bool(entry.bound != AT_MOST or entry.score <= low)


@compiled
def _must_stop(memory: Memory, clock: Clock) -> bool:
    if memory.work >= memory.next_look and memory.best_path:
        memory.next_look = memory.work + WORK_BETWEEN_LOOKS
        memory.stopped = memory.work >= memory.most_work or clock() >= memory.deadline
    return bool(memory.stopped)
