"""What a position is worth to the seat that has just moved, in log-odds of winning.

The score is `standing` less `danger`. The first is quick and the second is never negative, so a
search can pass over most turns on `standing` alone. Both are linear in the weights, which is what
lets them be fitted to self-play.
"""

from .compiling import compiled, count, lowest
from .memory import Memory, Turn
from .turns import reserves

WON = 1000.0
FAR_FROM_STALEMATE = 20


@compiled
def is_over(memory: Memory, turn: Turn, seat: int) -> bool:
    is_decided = _is_stranded(memory, turn, 1 - seat) or _kings(memory, turn, 1 - seat) != 0
    return turn.turns_left <= 0 or is_decided or _achiever(memory, turn, seat) != 0


@compiled
def result(memory: Memory, turn: Turn, seat: int, ply: int) -> float:
    """The score of a game that is over. A sooner win scores more."""
    achiever = _achiever(memory, turn, seat)
    if achiever:
        return float(achiever * (WON - ply))
    if memory.classic:
        winner = int(turn.turns_left > 0)
    elif _kings(memory, turn, 1 - seat):
        winner = -1
    else:
        winner = 1 if _is_stranded(memory, turn, 1 - seat) else _leader(turn, seat)
    return float(memory.goal * winner * (WON - ply) if winner else _draw(memory, seat))


@compiled
def standing(memory: Memory, turn: Turn, seat: int) -> float:
    """The stacks and the tallies, without regard to what can be taken next."""
    weights, other = memory.weights, 1 - seat
    own, theirs = count(turn.held[seat]), count(turn.held[other])
    board = (-turn.material if seat else turn.material) + weights.tempo
    board += weights.power * _edge(turn.power[seat], turn.power[other])
    if memory.objective_count:
        board += memory.goal * _headway(memory, turn, seat)
    if memory.classic:
        spare, their_spare = turn.tally[seat], turn.tally[other]
        board += weights.scarcity * _edge(own + spare, theirs + their_spare)
        board += weights.reserve * (spare - their_spare)
        board += weights.any_reserve * (min(spare, 1) - min(their_spare, 1))
        return float(memory.goal * _life(turn) * board)
    board += weights.scarcity * _edge(own, theirs)
    if memory.saves:
        board += weights.saved * (turn.saved[seat] - turn.saved[other])
        board += weights.any_saved * (min(turn.saved[seat], 1) - min(turn.saved[other], 1))
    if _kings(memory, turn, seat):
        board += weights.king
    # Whoever has lost fewer checkers wins a stalemate, and need only keep out of harm's way.
    near = max(0, FAR_FROM_STALEMATE - turn.turns_left) / FAR_FROM_STALEMATE
    ahead = _leader(turn, seat) * (weights.waiting * near + weights.stalemate * (1 - _life(turn)))
    level = 0.0 if _leader(turn, seat) else _draw(memory, seat) * (1 - _life(turn))
    return float(memory.goal * (_life(turn) * board + ahead) + level)


@compiled
def danger(memory: Memory, turn: Turn, seat: int) -> float:
    """What the reply threatens to take. `cells` must show the position after the turn."""
    cells, height, weights = memory.cells, memory.height, memory.weights
    own = turn.held[seat]
    attacked = 0
    escape = 0  # the best catch, by its height and the steps left to run off with it
    bargain = 0  # the most by which a catch is taller than what takes it
    push = 0  # the most pieces that one classic move pushes off

    attackers = turn.held[1 - seat]
    while attackers:
        source = lowest(attackers)
        attackers &= attackers - 1
        tall = height[cells[source]]
        catches = memory.reach[1 - seat][source][tall] & own
        while catches:
            target = lowest(catches)
            catches &= catches - 1
            catch, far = height[cells[target]], memory.distance[source][target]
            if memory.has_bans and memory.banned[_steps_before(memory, far)][tall][catch][0]:
                continue
            attacked |= 1 << target
            if memory.classic:
                bargain = max(bargain, catch - far)
                push = max(push, catch + far - memory.max_height)
            else:
                bargain = max(bargain, catch - tall)
                escape = max(escape, catch * (min(tall + catch, memory.max_height) - far))

    score = weights.escape * escape + weights.bargain * bargain + weights.push * push
    if attacked:
        score += weights.loose * _tallest(memory, attacked & ~_guarded(memory, seat, own))
        if attacked == own:
            score += weights.sweep / count(own)
    if memory.classic and turn.tally[1 - seat]:
        score += weights.drop * _tallest(memory, own) ** 2
    if turn.saved[1 - seat]:
        score += weights.dropped_on * _tallest(memory, own)
    kings = _kings(memory, turn, seat)
    if kings and (turn.saved[1 - seat] or not kings & ~attacked):
        score += weights.king
    if memory.objective_count and _is_met(memory, turn, seat, 1, own):
        is_safe = _is_met(memory, turn, seat, 1, own & ~attacked) and not turn.saved[1 - seat]
        score += 0 if is_safe else weights.king
    return float(_life(turn) * score)


@compiled
def _achiever(memory: Memory, turn: Turn, seat: int) -> int:
    """1 if the seat has now won by an objective, -1 if the other has, and otherwise 0."""
    if not memory.objective_count:
        return 0
    if _is_met(memory, turn, seat, 0, turn.held[seat]):
        return 1
    return -int(_is_met(memory, turn, 1 - seat, 1, turn.held[1 - seat]))


@compiled
def _is_met(memory: Memory, turn: Turn, seat: int, waits: int, stacks: int) -> bool:
    for index in range(memory.objective_count):
        objective = memory.objectives[index]
        fits = objective.seat == seat and objective.waits == waits
        if fits and _progress(memory, turn, index, stacks) >= objective.needed:
            return True
    return False


@compiled
def _headway(memory: Memory, turn: Turn, seat: int) -> float:
    """How much nearer the seat is to an objective than the other. The last steps count most."""
    own = theirs = 0.0
    for index in range(memory.objective_count):
        objective = memory.objectives[index]
        share = _progress(memory, turn, index, turn.held[objective.seat]) / objective.needed
        if objective.seat == seat:
            own = max(own, min(share, 1.0))
        else:
            theirs = max(theirs, min(share, 1.0))
    lead = memory.eagerness * (own * own - theirs * theirs)
    return float(lead + memory.weights.king * (own == 1))


@compiled
def _progress(memory: Memory, turn: Turn, index: int, stacks: int) -> int:
    """What these stacks add up to, whether or not `cells` show the turn yet."""
    objective, total = memory.objectives[index], 0
    stacks &= objective.squares
    while stacks:
        square = lowest(stacks)
        stacks &= stacks - 1
        if square == turn.square:
            total += objective.weights[turn.stack]
        else:
            total += objective.weights[turn.left if square == turn.source else memory.cells[square]]
    return total


@compiled
def _kings(memory: Memory, turn: Turn, seat: int) -> int:
    """The seat's full stacks on the hill, if there is one."""
    return int(memory.hill & turn.full & turn.held[seat])


@compiled
def _draw(memory: Memory, seat: int) -> float:
    return float(-memory.contempt if seat == memory.seat else memory.contempt)


@compiled
def _steps_before(memory: Memory, far: int) -> int:
    return 0 if memory.classic else far - 1


@compiled
def _guarded(memory: Memory, seat: int, stacks: int) -> int:
    """The squares that these stacks can reach."""
    squares = 0
    while stacks:
        square = lowest(stacks)
        stacks &= stacks - 1
        squares |= memory.reach[seat][square][memory.height[memory.cells[square]]]
    return squares


@compiled
def _tallest(memory: Memory, stacks: int) -> int:
    tallest = 0
    while stacks:
        tallest = max(tallest, memory.height[memory.cells[lowest(stacks)]])
        stacks &= stacks - 1
    return tallest


@compiled
def _edge(own: int, theirs: int) -> float:
    """A lead as a share of all that there is, from -1 to 1."""
    return (own - theirs) / max(own + theirs, 1)


@compiled
def _life(turn: Turn) -> float:
    """How much the board still matters: less and less as the quiet turns run out."""
    turns_left: int = turn.turns_left
    return turns_left / (turns_left + 2)


@compiled
def _is_stranded(memory: Memory, turn: Turn, seat: int) -> bool:
    return not turn.held[seat] and reserves(memory, turn, seat) <= 0


@compiled
def _leader(turn: Turn, seat: int) -> int:
    """1 if the seat has lost fewer checkers, -1 if more, and otherwise 0."""
    return int(max(-1, min(turn.tally[1 - seat] - turn.tally[seat], 1)))
