"""Every way to play a whole turn, in both games.

Each lister writes turns from `memory.turns[first]` on, at most `MOST_TURNS` of them, and gives the
range that it filled. Given a path as `only`, it tries nothing off that path.
"""

from .compiling import compiled, lowest
from .memory import (
    EMPTY,
    MERGE_SLOTS,
    MOST_TURNS,
    PATH_BITS,
    SPLIT,
    SPLIT_SHIFT,
    TALLEST,
    Memory,
    Turn,
)


@compiled
def list_turns(memory: Memory, before: Turn, seat: int, first: int, only: int) -> tuple[int, int]:
    """The seat's turns after `before`; or just the one with the path `only`, if it is legal."""
    if memory.classic:
        start, end = _list_moves(memory, before, seat, first, only)
    else:
        start, end = _list_combinations(memory, before, seat, first, only)
    is_begun = first == 1 and before.steps > 0
    if reserves(memory, before, seat) > 0 and not is_begun and only >> PATH_BITS == 0:
        end = _list_drops(memory, before, seat, end, only)
    memory.work += end - first
    if only:
        is_legal = end > start and memory.turns[end - 1].path == only
        return (end - 1 if is_legal else end), end
    return start, end


@compiled
def can_go_on(memory: Memory, turn: Turn, seat: int, taken: int) -> bool:
    """Whether the stack has a step left, if it had `taken` some before its path begins."""
    has_rival = turn.held[1 - seat] != 0 or turn.saved[1 - seat] > 0
    return bool(taken + turn.steps < memory.height[turn.stack] and has_rival)


@compiled
def reserves(memory: Memory, turn: Turn, seat: int) -> int:
    return int(turn.tally[seat] if memory.classic else turn.saved[seat])


@compiled
def _list_combinations(
    memory: Memory, before: Turn, seat: int, first: int, only: int
) -> tuple[int, int]:
    """Breadth first, so that of paths that meet the shortest goes on. The list is its own queue."""
    turns, end = memory.turns, first
    # Only the root, which is listed from 1, can be in the middle of a turn.
    taken = before.steps if first == 1 else 0
    sources = 1 << before.square if taken else before.held[seat]
    sources &= _allowed(only, 0)
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        stack = memory.cells[source]
        height = memory.height[stack]
        for lifted in range(1 if memory.splits and not taken else height, height + 1):
            split = SPLIT + lifted if lifted < height else 0
            if only and split != (only >> SPLIT_SHIFT if only >> SPLIT_SHIFT > SPLIT else 0):
                continue
            _begin(before, source, _top(stack, lifted), stack >> lifted, turns[end])
            turns[end].path |= split << SPLIT_SHIFT
            turns[end].landing, turns[end].tried = end, 0
            if taken:
                turns[end].turns_left, turns[end].barred = before.turns_left, before.barred
            end += 1
    start = first if taken else end

    index = first
    while index < end <= first + MOST_TURNS - 8 - 64:
        turn = turns[index]
        index += 1
        if not can_go_on(memory, turn, seat, taken) or turn.steps >= memory.most_steps:
            continue
        if turn.steps == TALLEST - 1 and turn.path >> SPLIT_SHIFT:
            continue  # The path has no room for the last step of a split.
        whole, left = (turn.stack, EMPTY) if turn.steps else (memory.cells[turn.square], turn.left)
        targets = memory.reach[seat][turn.square][1] & ~turn.barred & _allowed(only, turn.steps + 1)
        if memory.has_bans:
            targets = _unbanned(memory, turn, seat, targets, taken + turn.steps, turn.stack)
        if memory.backtracking:
            # Between one landing on a stack and the next, each square is worth trying only once.
            landing = turns[turn.landing]
            targets &= ~landing.tried
            landing.tried |= targets
        while targets:
            after, target = turns[end], lowest(targets)
            targets &= targets - 1
            _leave(memory, turn, whole, left, after)
            lands = _land(memory, after, seat, target)
            after.landing, after.tried = end if lands else turn.landing, 1 << target
            slot = (after.key + after.square + after.barred % 8191) & (MERGE_SLOTS - 1)
            twin = memory.merged[slot]
            if not (start <= twin < end and _meets(turns[twin], after)):
                memory.merged[slot] = end
                end += 1
    return start, end


@compiled
def _list_moves(memory: Memory, before: Turn, seat: int, first: int, only: int) -> tuple[int, int]:
    """The classic game's moves: a few hundred at most."""
    lifted, end = memory.turns[first], first + 1
    sources = before.held[seat] & _allowed(only, 0)
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        stack = memory.cells[source]
        targets = memory.reach[seat][source][memory.height[stack]] & _allowed(only, 1)
        if memory.has_bans:
            targets = _unbanned(memory, before, seat, targets, 0, stack)
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            far = memory.distance[source][target]
            _begin(before, source, _top(stack, far), stack >> far, lifted)
            _leave(memory, lifted, stack, lifted.left, memory.turns[end])
            _land(memory, memory.turns[end], seat, target)
            end += 1
    return first + 1, end


@compiled
def _list_drops(memory: Memory, before: Turn, seat: int, end: int, only: int) -> int:
    targets = memory.squares & _allowed(only, 0)
    while targets:
        target = lowest(targets)
        targets &= targets - 1
        drop = memory.turns[end]
        _begin(before, target, 2 | seat, EMPTY, drop)
        (drop.tally if memory.classic else drop.saved)[seat] -= 1
        _land(memory, drop, seat, target)
        drop.path, drop.steps = target + 1, TALLEST
        end += 1
    return end


@compiled
def _unbanned(memory: Memory, turn: Turn, seat: int, targets: int, steps: int, stack: int) -> int:
    banned, left = memory.banned[steps][memory.height[stack]], targets
    while left:
        target = lowest(left)
        left &= left - 1
        is_taken = (turn.held[0] | turn.held[1]) >> target & 1
        under = memory.height[memory.cells[target]] if is_taken else 0
        if banned[under][turn.held[seat] >> target & 1]:
            targets ^= 1 << target
    return targets


@compiled
def _allowed(only: int, index: int) -> int:
    """The squares that may come at this place in a path."""
    if not only:
        return -1
    square = (only >> PATH_BITS * index & (1 << PATH_BITS) - 1) - 1
    return 1 << square if square >= 0 else 0


@compiled
def _top(stack: int, height: int) -> int:
    return stack & (1 << height) - 1 | 1 << height


@compiled
def _meets(one: Turn, other: Turn) -> bool:
    return one.key == other.key and one.square == other.square and one.barred == other.barred  # type: ignore[no-any-return]


@compiled
def _begin(before: Turn, source: int, stack: int, left: int, turn: Turn) -> None:
    """Write the turn in which a stack has been chosen and has yet to move."""
    _copy_position(before, turn)
    turn.turns_left -= 1
    turn.square = turn.source = source
    turn.stack, turn.left = stack, left
    turn.path = source + 1
    turn.steps = turn.barred = 0


@compiled
def _leave(memory: Memory, turn: Turn, whole: int, left: int, after: Turn) -> None:
    """Write `turn` with its moving stack in the air, and `left` where `whole` stood."""
    square = turn.square
    _copy_position(turn, after)
    count_in(memory, after, whole, square, -1)
    if left != EMPTY:
        count_in(memory, after, left, square, 1)
    after.source, after.left, after.stack = turn.source, turn.left, turn.stack
    after.path, after.steps = turn.path, turn.steps
    after.barred = 0 if memory.backtracking else turn.barred | 1 << square


@compiled
def _land(memory: Memory, turn: Turn, seat: int, target: int) -> bool:
    """Put down the stack that is in the air, and tell whether it came down on another."""
    stack, is_taken = turn.stack, bool((turn.held[0] | turn.held[1]) >> target & 1)
    if is_taken:
        is_left = target == turn.source and turn.left != EMPTY
        under, height = turn.left if is_left else memory.cells[target], memory.height[stack]
        count_in(memory, turn, under, target, -1)
        off = under >> memory.max_height - height
        stack = under << height | stack ^ 1 << height
        if off > EMPTY:
            stack = _top(stack, memory.max_height)
            own = memory.blacks[off] if seat else memory.height[off] - memory.blacks[off]
            theirs = memory.height[off] - own
            (turn.saved if memory.saves else turn.tally)[seat] += own
            if not memory.classic:
                turn.tally[1 - seat] += theirs
            if theirs or not memory.saves:
                turn.turns_left = memory.quiet_turns
    count_in(memory, turn, stack, target, 1)
    turn.square, turn.stack = target, stack
    turn.steps += 1
    turn.path |= target + 1 << PATH_BITS * turn.steps
    return is_taken


@compiled
def count_in(memory: Memory, turn: Turn, stack: int, square: int, sign: int) -> None:
    """Add a stack to the position's running totals, or with a sign of -1 take it out."""
    turn.key ^= memory.keys[stack][square]
    turn.held[stack & 1] ^= 1 << square
    turn.full ^= int(memory.height[stack] == memory.max_height) << square
    turn.material += sign * memory.worth[stack][square]
    turn.power[stack & 1] += sign * memory.height[stack] * memory.height[stack]


@compiled
def _copy_position(turn: Turn, copy: Turn) -> None:
    copy.key, copy.material, copy.turns_left = turn.key, turn.material, turn.turns_left
    copy.held[0], copy.held[1] = turn.held[0], turn.held[1]
    copy.tally[0], copy.tally[1] = turn.tally[0], turn.tally[1]
    copy.full, copy.saved[0], copy.saved[1] = turn.full, turn.saved[0], turn.saved[1]
    copy.power[0], copy.power[1] = turn.power[0], turn.power[1]
