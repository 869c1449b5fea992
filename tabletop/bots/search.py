"""Monte Carlo tree search through the rules contract.

One tree serves every kind of game. Where the actions from the root fix the position, a node keeps
it, and wins and losses are proved. Below a secret or a throw of the dice a node stands for all the
positions that its actions may lead to, and each visit plays them again.
"""

from math import log, sqrt
from random import Random
from time import perf_counter
from typing import TypeAlias

from ..rules.bot import Plan, Sight
from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Outcome
from .match import next_to_act

Scores: TypeAlias = tuple[float, ...]
"""What each seat can expect, from 0 to 1. Partners win together, so teams need no more."""

PLAYOUT_EXPLORATION = 0.8
EVALUATED_EXPLORATION = 0.15
"""Smaller, because an evaluation is far less noisy than the result of one random game."""
BEST_PLAY_WEIGHT = 0.6
"""How far a node is judged by best play below it, rather than by the average of its visits."""
LONGEST_PLAYOUT = 400


class Node:
    """What is known of one action, taken by `seat` after those above it."""

    __slots__ = (
        "action",
        "best",
        "children",
        "ends_turn",
        "first",
        "offers",
        "position",
        "proof",
        "seat",
        "total",
        "untried",
        "visits",
    )

    def __init__(self, seat: int, action: str) -> None:
        self.seat = seat
        self.action = action
        self.children: dict[tuple[int, str], Node] = {}
        self.visits = 0
        self.offers = 1
        """How often it could have been chosen; with secrets, not on every visit to its parent."""
        self.total = 0.0
        self.ends_turn = True
        self.position: Position | None = None
        self.untried = True
        self.first: Scores = ()
        """The scores of its first visit."""
        self.best: Scores = ()
        """The scores under best play, as far as the tree shows it."""
        self.proof: int | None = None
        """If `best` is certain, the number of actions from here to the end of the game."""


class Search:
    """The tree of one decision."""

    def __init__(self, sight: Sight, sample: Position, rng: Rng) -> None:
        self._sight = sight
        # `Rng` hashes every draw, which a search has no need to pay for.
        self._random = Random(rng.below(2**64))
        self._evaluated = sample.evaluate(sight.seat) is not None
        self._exploration = EVALUATED_EXPLORATION if self._evaluated else PLAYOUT_EXPLORATION
        self._sample = sample
        self._totals: dict[str, list[float]] = {}
        self._root = Node(sight.seat, "")
        self._root.position = None if sight.game.secrets else sample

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
            seat = next_to_act(position, seat)
        scores = node.best if node.proof is not None else self._judge(position, seat, deadline)
        if not node.visits:
            node.first = node.best = scores
            if node.position:
                node.proof = 0 if position.outcome else None
                position.forget()
        totals = self._totals.setdefault(path[1].action, [0.0] * len(scores))
        totals[:] = map(sum, zip(totals, scores, strict=True))
        for above in reversed(path):
            above.visits += 1
            above.total += scores[above.seat]
            if above.position and above is not node:
                self._back_up(above)

    def _select(self, node: Node, position: Position, seat: int) -> Node:
        children = node.children
        if node.position and not node.untried:
            offered = list(children.values())
        else:
            legal = [action.text for action in position.legal(seat)]
            if untried := [action for action in legal if (seat, action) not in children]:
                node.untried = len(untried) > 1
                action = self._random.choice(untried)
                children[seat, action] = Node(seat, action)
                return children[seat, action]
            offered = [children[seat, action] for action in legal]
        for child in offered:
            child.offers += 1
        return max(offered, key=self._promise)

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
        return self._evaluated and node.position is not None

    def _play(self, parent: Node, node: Node, before: Position) -> Position:
        chance = self._chance()
        position, _ = before.play(node.seat, node.action, chance)
        if not node.visits:
            goes_on = position.to_act == (node.seat,) and not position.starts_turn(before)
            node.ends_turn = not goes_on
            if parent.position and not chance.used:
                node.position = position
        return position

    def _back_up(self, node: Node) -> None:
        children = node.children.values()
        choice = max(children, key=lambda child: child.best[child.seat])
        seat = choice.seat
        wins = [
            child.proof for child in children if child.proof is not None and child.best[seat] == 1
        ]
        if wins:
            choice = self._favourite(node)
            node.proof = min(wins) + 1
        elif not node.untried and all(child.proof is not None for child in children):
            node.proof = (choice.proof or 0) + 1
        elif node.untried and node.first and node.first[seat] > choice.best[seat]:
            # The actions tried so far may all be bad ones.
            return
        node.best = choice.best

    def _favourite(self, node: Node) -> Node:
        """The action to play: the quickest proved win, else the surest of the good ones."""

        def merit(child: Node) -> tuple[float, float]:
            worth = self._worth(child)
            if child.proof is None:
                return worth - self._exploration / 2 / sqrt(child.visits) if worth else 0, 1
            if worth == 1:
                return 2, -child.proof
            return worth or -1, child.visits

        return max(node.children.values(), key=merit)

    def _judge(self, position: Position, seat: int, deadline: float) -> Scores:
        """Score a position by the rules' evaluation, or else by playing on at random."""
        seats = range(position.game.seats)
        for _ in range(LONGEST_PLAYOUT):
            if outcome := position.outcome:
                return tuple([_score(outcome, each) for each in seats])
            if self._evaluated:
                return tuple([((position.evaluate(each) or 0) + 1) / 2 for each in seats])
            if perf_counter() > deadline:
                break
            seat = next_to_act(position, seat)
            action = self._random.choice(position.legal(seat))
            position, _events = position.play(seat, action.text, self._chance())
        return (0.5,) * len(seats)

    def _chance(self) -> Rng:
        return Rng(self._random.getrandbits(64))


def _score(outcome: Outcome, seat: int) -> float:
    return float(seat in outcome.winners) if outcome.winners else 0.5
