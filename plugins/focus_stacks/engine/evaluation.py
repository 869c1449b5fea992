"""What a position is worth to the seat that has just moved, in log-odds of winning.

The score is `standing` less `danger`. The first is quick and the second is never negative, so a
search can pass over most turns on `standing` alone. Both are linear in the weights, which is what
lets them be fitted to self-play.
"""

from .compiling import compiled, count, lowest
from .memory import Memory, Turn
from .turns import pushed_off

WON = 1000.0


@compiled
def is_over(memory: Memory, turn: Turn, seat: int) -> bool:
    return turn.turns_left <= 0 or _is_stranded(memory, turn, 1 - seat)


@compiled
def result(memory: Memory, turn: Turn, seat: int, ply: int) -> float:
    """The score of a game that is over. A sooner win scores more."""
    if memory.classic:
        return WON - ply if turn.turns_left > 0 else 0.0
    if _is_stranded(memory, turn, 1 - seat):
        return WON - ply
    return (WON - ply) * _clipped(turn.tally[1 - seat] - turn.tally[seat], 1)


@compiled
def standing(memory: Memory, turn: Turn, seat: int) -> float:
    """The stacks and the tallies, without regard to what can be taken next."""
    weights = memory.weights
    own, theirs = count(turn.held[seat]), count(turn.held[1 - seat])
    board = (-turn.material if seat else turn.material) + weights.tempo
    lead = turn.tally[seat] - turn.tally[1 - seat]
    life = _life(turn)
    if memory.classic:
        own, theirs = own + turn.tally[seat], theirs + turn.tally[1 - seat]
        board += weights.reserve * lead
        board += weights.any_reserve * (min(turn.tally[seat], 1) - min(turn.tally[1 - seat], 1))
        ending = 0.0
    else:
        board -= weights.lead * _clipped(lead, 3)
        ending = -weights.stalemate * _clipped(lead, 1)
    board += weights.scarcity * (own - theirs) / (own + theirs)
    score: float = life * board + (1 - life) * ending
    return score


@compiled
def danger(memory: Memory, turn: Turn, seat: int) -> float:
    """What the reply threatens to take. `cells` must show the position after the turn."""
    cells, height, weights = memory.cells, memory.height, memory.weights
    own, occupied = turn.held[seat], turn.held[0] | turn.held[1]
    direct = chained = escape = push = 0

    attackers = turn.held[1 - seat]
    while attackers:
        source = lowest(attackers)
        attackers &= attackers - 1
        stack = cells[source]
        zone = memory.reach[source][height[stack]]
        direct |= zone
        landings = zone & (own if memory.classic else occupied)
        while landings:
            target = lowest(landings)
            landings &= landings - 1
            under, far = cells[target], memory.distance[source][target]
            if memory.classic:
                push = max(push, height[under] + far - memory.max_height)
                continue
            spare = min(height[stack] + height[under], memory.max_height) - far
            chained |= memory.reach[target][spare]
            if own >> target & 1:
                escape = max(escape, spare * height[under])
                off = pushed_off(memory, stack, under)
                surplus = 2 * memory.blacks[off] - height[off]
                push = max(push, surplus if seat else -surplus)

    prize, prizes = _tallest_and_total(memory, own & direct)
    score = weights.prize * prize * prize + weights.prizes * prizes + weights.push * push
    if not memory.classic:
        chain, chains = _tallest_and_total(memory, own & chained)
        score += weights.escape * escape + weights.chain * chain * chain + weights.chains * chains
        if not own & ~(direct | chained):
            score += weights.sweep / count(own)
    elif turn.tally[1 - seat]:
        tallest, _ = _tallest_and_total(memory, own)
        score += weights.drop * tallest * tallest
    return float(_life(turn) * score)


@compiled
def _tallest_and_total(memory: Memory, squares: int) -> tuple[int, int]:
    tallest = total = 0
    while squares:
        height = memory.height[memory.cells[lowest(squares)]]
        squares &= squares - 1
        tallest, total = max(tallest, height), total + height
    return tallest, total


@compiled
def _life(turn: Turn) -> float:
    """How much the board still matters: less and less as the quiet turns run out."""
    turns_left: int = turn.turns_left
    return turns_left / (turns_left + 2)


@compiled
def _is_stranded(memory: Memory, turn: Turn, seat: int) -> bool:
    return not turn.held[seat] and not (memory.classic and turn.tally[seat] > 0)


@compiled
def _clipped(value: int, most: int) -> int:
    return max(-most, min(value, most))
