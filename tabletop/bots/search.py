"""Monte Carlo tree search through the rules contract, for games with no secrets and little luck.

Where the actions from the root fix the position, a node keeps it, and wins and losses are proved.
Below a throw of the dice a node stands for all the positions that its actions may lead to.

With playouts, an action is also judged by the games in which it was played later on (RAVE).
"""

from itertools import pairwise
from math import inf, log, sqrt
from random import Random
from time import perf_counter

from ..rules.bot import Plan, Sight
from ..rules.game import Position
from ..rules.rng import Rng
from .judge import Judge
from .match import next_to_act
from .node import Node, Scores
from .playouts import play_out

PLAYOUT_EXPLORATION = 0.5
EVALUATED_EXPLORATION = 0.04
"""Smaller, because an evaluation is far less noisy than the result of one random game."""
BEST_PLAY_WEIGHT = 0.8
"""How far a node is judged by best play below it, rather than by the average of its visits."""
CAUTION, PLAYOUT_CAUTION = 0.3, 1.5
"""What is taken off the score of an action visited once, whose refutation may not be known yet."""
FIRST_BIAS, FIRST_BIAS_WEIGHT = 0.001, 100
"""RAVE's squared error until it has been measured, and how many visits that guess counts for."""


class Search:
    """The tree of one decision."""

    def __init__(self, sight: Sight, sample: Position, rng: Rng, judge: Judge) -> None:
        self._evaluate = judge.scores
        # `Rng` hashes every draw, which a search has no need to pay for.
        self._random = Random(rng.below(2**64))
        self._evaluated = bool(judge.scores(sample))
        self._is_steady = self._evaluated and not judge.has_learnt
        """A network, like a playout, errs too much for the best of its scores to be believed."""
        self._exploration = EVALUATED_EXPLORATION if self._is_steady else PLAYOUT_EXPLORATION
        self._bias = FIRST_BIAS
        self._sample = sample
        self._totals: dict[str, list[float]] = {}
        """Each seat's scores, summed over the visits to each of the root's actions."""
        first = judge.scores(sample) or (0.5,) * sight.game.seats
        self._root = Node(sight.seat, "", position=sample, first=first)
        self._gains: dict[tuple[int, str], float] = {}
        """What each seat's actions have lately added to its score, wherever they were played."""

    def run(self, visits: float, deadline: float) -> None:
        """Search until the root has had so many visits, is proved, or the time is up."""
        root = self._root
        while not root.visits or (
            root.visits < visits and root.proof is None and perf_counter() < deadline
        ):
            self._visit(deadline)

    def best_plan(self) -> tuple[Plan, bool]:
        """The best actions, up to the first unknown result, and whether they end the turn."""
        first = node = self._favourite(self._root)
        actions = [node.action]
        while not node.ends_turn and node.position and node.children:
            node = self._favourite(node)
            actions.append(node.action)
        mean = tuple(total / first.visits for total in self._totals[first.action])
        chances = first.best if first.proof is not None or self._trusts_best(first) else mean
        return Plan(tuple(actions), chances), node.ends_turn

    def ranking(self) -> list[str]:
        """The seat's actions, best first."""
        tried = sorted(self._root.children.values(), key=self._merit, reverse=True)
        return [child.action for child in tried] + (self._root.untried or [])[::-1]

    def _visit(self, deadline: float) -> None:
        node, position = self._root, self._sample
        path, seat = [node], node.seat
        while True:
            node = self._select(node, position, seat)
            position = node.position or self._play(path[-1], node, position)
            path.append(node)
            if not node.visits or node.proof is not None or position.outcome:
                break
            seat = next_to_act(position, seat)
        played = [(each.seat, each.action) for each in path[1:]]
        if node.proof is not None:
            scores = node.best
        elif self._evaluated:
            scores = self._evaluate(position) or (0.5,) * position.game.seats
        else:
            scores = play_out(position, played, self._random, deadline)
        if not node.visits:
            node.first = node.best = scores
            if node.position:
                node.proof = 0 if position.outcome else None
                position.forget()
        self._record(path, scores)
        if not self._evaluated:
            self._record_later(path, played, scores)

    def _record_later(
        self, path: list[Node], played: list[tuple[int, str]], scores: Scores
    ) -> None:
        for depth, node in enumerate(path[:-1]):
            later, seat = node.later, path[depth + 1].seat
            for key in {key for key in played[depth:] if key[0] == seat}:
                tally = later.setdefault(key, [0, 0.0])
                tally[0] += 1
                tally[1] += scores[seat]
        if self._root.visits % 32 == 0:
            self._measure_bias()

    def _measure_bias(self) -> None:
        """How far actions played at once score from the same played later, beyond mere chance."""
        error, weight = FIRST_BIAS * FIRST_BIAS_WEIGHT, FIRST_BIAS_WEIGHT
        for node in (self._root, *self._root.children.values()):
            for key, child in node.children.items():
                count, total = node.later[key]
                if child.visits > 3 and (others := count - child.visits):
                    gap = child.total / child.visits - (total - child.total) / others
                    noise = total / count * (1 - total / count) * (1 / child.visits + 1 / others)
                    share = min(child.visits, round(others))
                    error, weight = error + share * (gap**2 - noise), weight + share
        self._bias = max(error / weight, FIRST_BIAS / 4)

    def _record(self, path: list[Node], scores: Scores) -> None:
        totals = self._totals.setdefault(path[1].action, [0.0] * len(scores))
        totals[:] = map(sum, zip(totals, scores, strict=True))
        for node in path:
            node.visits += 1
            node.total += scores[node.seat]
        for below, above in pairwise(reversed(path)):
            if above.position:
                above.back_up()
            if self._trusts_best(below):
                key = below.seat, below.action
                gain = below.best[below.seat] - above.first[below.seat]
                self._gains[key] = (self._gains.get(key, gain) + gain) / 2

    def _select(self, node: Node, position: Position, seat: int) -> Node:
        """The child to visit, which may be a new one."""
        children = node.children
        if node.untried is not None:
            untried, offered = node.untried, list(children.values())
        else:
            legal = [action.text for action in position.candidates(seat)]
            offered = [children[seat, action] for action in legal if (seat, action) in children]
            untried = [action for action in legal if (seat, action) not in children]
            self._random.shuffle(untried)
            if node.position:
                untried.sort(key=lambda action: self._gains.get((seat, action), inf))
                node.untried = untried
        if not self._evaluated:
            if chosen := self._select_by_rave(node, seat, offered, untried):
                return chosen
        elif offered and (not untried or self._may_wait(node)):
            for child in offered:
                child.offers += 1
            best = max(offered, key=self._upper_bound)
            if not untried or self._upper_bound(best) > self._first_bound(node, seat, untried[-1]):
                return best
        action = untried.pop()
        children[seat, action] = Node(seat, action)
        return children[seat, action]

    def _select_by_rave(
        self, node: Node, seat: int, offered: list[Node], untried: list[str]
    ) -> Node | None:
        """None for an untried action, which is then the last. Doubt of RAVE widens the search."""
        later, bias = node.later, 4 * self._bias
        reach = PLAYOUT_EXPLORATION * sqrt(log(node.visits + 1))

        def promise(action: str, visits: int = 0, total: float = 0) -> float:
            count, sum_later = later.get((seat, action), (0, 0.0))
            rave = (sum_later + 1) / (count + 1)
            doubt = (visits + 1) * (1 + bias * count)
            trust = (count + 1) / (count + 1 + doubt)
            own = (total + rave) / (visits + 1) + reach / sqrt(visits + 1)
            return trust * rave + (1 - trust) * own

        def promise_of(child: Node) -> float:
            is_open = child.proof is None
            return promise(child.action, child.visits, child.total) if is_open else -inf

        best = max(offered, key=promise_of, default=None)
        untried.sort(key=promise)
        return None if best and untried and promise(untried[-1]) >= promise_of(best) else best

    def _may_wait(self, node: Node) -> bool:
        """Whether the node's untried actions may wait while a good one is followed up.

        That finds a long combination in a few visits, but the choice must widen in the end.
        """
        is_wide = len(node.children) ** 2 >= node.visits
        return is_wide and node is not self._root and self._trusts_best(node)

    def _first_bound(self, node: Node, seat: int, action: str) -> float:
        """The bound of an untried action, going by what it has gained elsewhere in the tree."""
        gain = max(0.0, self._gains.get((seat, action), inf))
        return node.first[seat] + gain + self._exploration * sqrt(log(node.visits + 1))

    def _upper_bound(self, node: Node) -> float:
        if node.proof is not None:
            return node.best[node.seat]
        return self._worth(node) + self._exploration * sqrt(log(node.offers) / node.visits)

    def _worth(self, node: Node) -> float:
        """The node's score for the seat that chooses it."""
        if node.proof is not None:
            return node.best[node.seat]
        mean = node.total / node.visits
        if self._trusts_best(node):
            return mean + BEST_PLAY_WEIGHT * (node.best[node.seat] - mean)
        return mean

    def _trusts_best(self, node: Node) -> bool:
        return self._is_steady and node.position is not None

    def _play(self, parent: Node, node: Node, before: Position) -> Position:
        chance = self._chance()
        position, _ = before.play(node.seat, node.action, chance)
        if not node.visits:
            goes_on = position.to_act == (node.seat,) and not position.starts_turn(before)
            node.ends_turn = not goes_on
            if parent.position and not chance.used:
                node.position = position
        return position

    def _favourite(self, node: Node) -> Node:
        return max(node.children.values(), key=self._merit)

    def _merit(self, child: Node) -> tuple[float, float]:
        """The quickest proved win comes first, and then the surest of the good actions."""
        worth = self._worth(child)
        if child.proof is None:
            caution = CAUTION if self._evaluated else PLAYOUT_CAUTION
            return worth - caution / sqrt(child.visits), child.visits
        if worth == 1:
            return inf, -child.proof
        # Of lost causes, the one that took longest to refute is the best hope.
        return worth or -inf, child.visits

    def _chance(self) -> Rng:
        return Rng(self._random.getrandbits(64))
