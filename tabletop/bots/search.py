"""Monte Carlo tree search through the rules contract.

One tree serves every kind of game. Where the actions from the root fix the position, a node keeps
it, and wins and losses are proved. Below a secret or a throw of the dice a node stands for all the
positions that its actions may lead to, and each visit plays them again.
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
from .playouts import Playouts

PLAYOUT_EXPLORATION = 0.8
EVALUATED_EXPLORATION = 0.04
"""Smaller, because an evaluation is far less noisy than the result of one random game."""
BEST_PLAY_WEIGHT = 0.8
"""How far a node is judged by best play below it, rather than by the average of its visits."""
CAUTION = 0.3
"""What is taken off the score of an action visited once, whose refutation may not be known yet."""


class Search:
    """The tree of one decision."""

    def __init__(self, sight: Sight, sample: Position, rng: Rng, judge: Judge) -> None:
        self._sight = sight
        self._glance = judge.scores
        # `Rng` hashes every draw, which a search has no need to pay for.
        self._random = Random(rng.below(2**64))
        self._evaluated = bool(judge.scores(sample))
        self._is_steady = self._evaluated and not judge.has_learnt
        """A network, like a playout, errs too much for the best of its scores to be believed."""
        self._exploration = EVALUATED_EXPLORATION if self._is_steady else PLAYOUT_EXPLORATION
        self._playouts = Playouts(self._random, sight.game.ruleset.secrets)
        self._stops_at_rivals = sight.game.ruleset.secrets and not self._evaluated
        """A rival in the tree would come to answer as if it saw this seat's hand, not its own."""
        self._sample = sample
        self._totals: dict[str, list[float]] = {}
        """Each seat's scores, summed over the visits to each of the root's actions."""
        self._root = Node(sight.seat, "")
        if not sight.game.secrets:
            self._root.position = sample
            self._root.first = self._judge(sample, sight.seat, -inf)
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

    def _visit(self, deadline: float) -> None:
        node = self._root
        position = node.position or self._sight.sample(self._chance()) or self._sample
        path, seat = [node], node.seat
        while True:
            node = self._select(node, position, seat)
            position = node.position or self._play(path[-1], node, position)
            path.append(node)
            if not node.visits or node.proof is not None or position.outcome:
                break
            if self._stops_at_rivals and next_to_act(position, seat) != self._root.seat:
                break
            seat = next_to_act(position, seat)
        scores = node.best if node.proof is not None else self._judge(position, seat, deadline)
        if not node.visits:
            node.first = node.best = scores
            if node.position:
                node.proof = 0 if position.outcome else None
                position.forget()
        self._record(path, scores)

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
            if node is self._root:
                # A guess at a rule's memory may allow what the rule itself does not.
                allowed = {action.text for action in self._sight.candidates}
                legal = [action for action in legal if action in allowed] or legal
            offered = [children[seat, action] for action in legal if (seat, action) in children]
            untried = [action for action in legal if (seat, action) not in children]
            self._random.shuffle(untried)
            if node.position:
                untried.sort(key=lambda action: self._gains.get((seat, action), inf))
                node.untried = untried
        if offered and (not untried or self._may_wait(node)):
            for child in offered:
                child.offers += 1
            best = max(offered, key=self._promise)
            if not untried or self._promise(best) > self._hope(node, seat, untried[-1]):
                return best
        action = untried.pop()
        children[seat, action] = Node(seat, action)
        return children[seat, action]

    def _may_wait(self, node: Node) -> bool:
        """Whether the node's untried actions may wait while a good one is followed up.

        That finds a long combination in a few visits, but the choice must widen in the end.
        """
        is_wide = len(node.children) ** 2 >= node.visits
        return is_wide and node is not self._root and self._trusts_best(node)

    def _hope(self, node: Node, seat: int, action: str) -> float:
        """The promise of an untried action, going by what it has gained elsewhere in the tree."""
        gain = max(0.0, self._gains.get((seat, action), inf))
        return node.first[seat] + gain + self._exploration * sqrt(log(node.visits + 1))

    def _promise(self, node: Node) -> float:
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
        """The action to play: the quickest proved win, else the surest of the good ones."""

        def merit(child: Node) -> tuple[float, float]:
            worth = self._worth(child)
            if child.proof is None:
                return worth - CAUTION / sqrt(child.visits), child.visits
            if worth == 1:
                return inf, -child.proof
            # Of lost causes, the one that took longest to refute is the best hope.
            return worth or -inf, child.visits

        return max(node.children.values(), key=merit)

    def _judge(self, position: Position, seat: int, deadline: float) -> Scores:
        """Score a position by the rules' evaluation, or else by playing on at random."""
        if self._evaluated:
            return self._glance(position) or (0.5,) * position.game.seats
        return self._playouts.scores(position, seat, deadline)

    def _chance(self) -> Rng:
        return Rng(self._random.getrandbits(64))
