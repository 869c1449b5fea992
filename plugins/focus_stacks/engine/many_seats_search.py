"""Alpha-beta search of `focus-classic` for three and four, with its own small memory.

Partners are two sides that take turns. Those who play alone face, after each move, the one best
reply of any rival: that sees further than letting every rival move, and is less timid.

A stack is a 1 followed by two bits for each piece, bottom first. A drop's source is `RESERVE`.
"""

import numpy as np

from ..classic import MAX_HEIGHT, PIECES_TO_WIN
from .compiling import compiled, lowest, recursive, variable
from .evaluation import WON
from .memory import EMPTY, TALLEST, Memory
from .search import UNBOUNDED, WORK_BETWEEN_LOOKS, Clock

STACKS = 2 << 2 * MAX_HEIGHT
RESERVE = 64
NO_MOVE = -1
DEEPEST = 12
_MOST_MOVES = 64 * 14 + 3 * 64
_WIDTH = 14
"""How many of a position's moves are searched, short of the last turn."""

_RESERVE_WORTH, _CAPTIVE_WORTH, _PROGRESS_WORTH, _STRANDED = 1.6, 0.6, 14.0, 3.0

TALLY = np.dtype(
    [
        ("held", "i8", 4),  # the squares on which each seat is on top
        ("material", "f8", 4),
        ("reserves", "i1", 4),
        ("captives", "i1", 16),  # by captor, then by colour
    ],
    align=True,
)
MOVE = np.dtype([("seat", "i1"), ("source", "i1"), ("target", "i1"), ("promise", "f4")], align=True)
MEMORY = np.dtype(
    [
        ("seats", "i8"),
        ("teams", "?"),
        ("captures_to_win", "i8"),
        ("goal", "f8"),
        ("squares", "i8"),
        ("reach", "i8", (64, TALLEST + 1)),
        ("distance", "i1", (64, 64)),
        ("height", "i1", STACKS),
        ("worth", "f8", STACKS),  # to the seat on top
        ("cells", "i2", 64),
        ("seat", "i8"),
        ("work", "i8"),
        ("most_work", "f8"),
        ("next_look", "i8"),
        ("deadline", "f8"),
        ("stopped", "?"),
        ("tallies", TALLY, DEEPEST + 1),  # one for each ply
        ("moves", MOVE, DEEPEST * _MOST_MOVES),
    ],
    align=True,
)


@compiled
def try_move(
    memory: Memory, clock: Clock, source: int, target: int, depth: int, floor: float
) -> float:
    """The score of a move by `memory.seat`, exact if above `floor`; with `NO_MOVE`, of the root."""
    if source == NO_MOVE:
        return _judge(memory, 0)
    covered = _make(memory, 0, memory.seat, source, target)
    score = _search(memory, clock, variable(1), depth - 1, floor, UNBOUNDED)
    _unmake(memory, source, target, covered)
    return score


@recursive
def _search(memory: Memory, clock: Clock, ply: int, depth: int, low: float, high: float) -> float:
    """The score for `memory.seat`, whose side moves at even plies."""
    score = _judge(memory, ply)
    if depth == 0 or abs(score) > WON / 2:
        return score
    start = ply * _MOST_MOVES
    end = _list_moves(memory, ply, start)
    if start == end:
        _copy_tally(memory.tallies[ply], memory.tallies[ply + 1])
        return _search(memory, clock, ply + 1, depth - 1, low, high)
    sign = -1.0 if ply & 1 else 1.0
    best, enough = -UNBOUNDED, -low if ply & 1 else high
    for index in range(start, end):
        move = memory.moves[index]
        covered = _make(memory, ply, move.seat, move.source, move.target)
        promise = sign * _judge(memory, ply + 1)
        _unmake(memory, move.source, move.target, covered)
        move.promise, best = promise, max(best, promise)
        if depth == 1 and best >= enough:
            break
    if memory.work >= memory.next_look:
        memory.next_look = memory.work + WORK_BETWEEN_LOOKS
        memory.stopped = memory.work >= memory.most_work or clock() >= memory.deadline
    if depth == 1:
        return sign * best

    best = -UNBOUNDED
    for _ in range(min(_WIDTH, end - start)):
        move = memory.moves[start]
        for index in range(start, end):
            if memory.moves[index].promise > move.promise:
                move = memory.moves[index]
        move.promise = -UNBOUNDED
        covered = _make(memory, ply, move.seat, move.source, move.target)
        floor, ceiling = (low, min(high, -best)) if ply & 1 else (max(low, best), high)
        best = max(best, sign * _search(memory, clock, ply + 1, depth - 1, floor, ceiling))
        _unmake(memory, move.source, move.target, covered)
        if best >= enough or memory.stopped:
            break
    return sign * best


@compiled
def _list_moves(memory: Memory, ply: int, end: int) -> int:
    tally, limit = memory.tallies[ply], end + _MOST_MOVES
    for seat in range(memory.seats):
        if memory.teams:
            is_to_move = seat == (memory.seat + ply) & 3
        else:
            is_to_move = (seat != memory.seat) == bool(ply & 1)
        sources = tally.held[seat] if is_to_move else 0
        drops = is_to_move and tally.reserves[seat] > 0
        while sources or drops:
            if sources:
                source = lowest(sources)
                sources &= sources - 1
                targets = memory.reach[source][memory.height[memory.cells[source]]]
            else:
                source, targets, drops = RESERVE, memory.squares, False
            while targets and end < limit:
                move = memory.moves[end]
                move.seat, move.source, move.target = seat, source, lowest(targets)
                targets &= targets - 1
                end += 1
    return end


@compiled
def _make(memory: Memory, ply: int, seat: int, source: int, target: int) -> tuple[int, int]:
    """Write the next ply's tally and change the cells; give what `_unmake` needs."""
    memory.work += 1
    _copy_tally(memory.tallies[ply], memory.tallies[ply + 1])
    tally, cells = memory.tallies[ply + 1], memory.cells
    whole, under = cells[source & 63], cells[target]
    if source == RESERVE:
        tally.reserves[seat] -= 1
        bits, lifted = 2, int(seat)
    else:
        bits = 2 * memory.distance[source][target]
        lifted = whole & (1 << bits) - 1
        _put(memory, ply + 1, source, whole >> bits)
    stack = under << bits | lifted
    off = stack >> 2 * MAX_HEIGHT
    if off > EMPTY:
        stack = stack & (1 << 2 * MAX_HEIGHT) - 1 | 1 << 2 * MAX_HEIGHT
    while off > EMPTY:
        piece, off = off & 3, off >> 2
        if piece == seat or (memory.teams and piece == seat ^ 2):
            tally.reserves[piece] += 1
        else:
            tally.captives[4 * seat + piece] += 1
    _put(memory, ply + 1, target, stack)
    return whole, under


@compiled
def _copy_tally(tally: Memory, copy: Memory) -> None:
    for seat in range(4):
        copy.held[seat], copy.material[seat] = tally.held[seat], tally.material[seat]
        copy.reserves[seat] = tally.reserves[seat]
    for index in range(16):
        copy.captives[index] = tally.captives[index]


@compiled
def _unmake(memory: Memory, source: int, target: int, covered: tuple[int, int]) -> None:
    memory.cells[source & 63], memory.cells[target] = covered


@compiled
def _put(memory: Memory, ply: int, square: int, stack: int) -> None:
    tally, old = memory.tallies[ply], memory.cells[square]
    if old != EMPTY:
        tally.held[old & 3] ^= 1 << square
        tally.material[old & 3] -= memory.worth[old]
    if stack != EMPTY:
        tally.held[stack & 3] ^= 1 << square
        tally.material[stack & 3] += memory.worth[stack]
    memory.cells[square] = stack


@compiled
def _judge(memory: Memory, ply: int) -> float:
    """The worth of the seat's side, less that of its rivals: of the strongest most of all."""
    tally = memory.tallies[ply]
    own, total, strongest, own_moves, rivals_move = 0.0, 0.0, -UNBOUNDED, False, False
    for seat in range(memory.seats):
        is_own = seat == memory.seat or (memory.teams and seat == memory.seat ^ 2)
        can_move = tally.held[seat] != 0 or tally.reserves[seat] > 0
        worth = tally.material[seat] + _RESERVE_WORTH * tally.reserves[seat]
        worth -= 0.0 if can_move else _STRANDED
        if not memory.teams:
            taken = counted = 0
            for colour in range(memory.seats):
                taken += tally.captives[4 * seat + colour]
                counted += min(tally.captives[4 * seat + colour], memory.captures_to_win)
            progress = max(
                (taken + tally.reserves[seat]) / PIECES_TO_WIN,
                counted / (memory.captures_to_win * (memory.seats - 1)),
            )
            if progress >= 1:
                return float(memory.goal * (WON - ply if is_own else ply - WON))
            worth += _CAPTIVE_WORTH * taken + _PROGRESS_WORTH * progress * progress
        if is_own:
            own, own_moves = own + worth, own_moves or can_move
        else:
            total, strongest = total + worth, max(strongest, worth)
            rivals_move = rivals_move or can_move
    if not rivals_move or (memory.teams and not own_moves):
        return float(memory.goal * (ply - WON if rivals_move else WON - ply))
    rivals = total if memory.teams else (strongest + total / (memory.seats - 1)) / 2
    return float(memory.goal * (own - rivals))
