"""Well-known players to measure against."""

from math import log, sqrt
from random import Random
from time import process_time

from tabletop import Bot, Plan, hookimpl


class HoldAt20(Bot):
    name = "hold at 20"
    levels = ("twenty",)
    rulesets = ("pig",)

    def think(self, sight, rng, seconds):
        stake = sight.view["at_stake"]
        holds = stake >= 20 or sight.view["scores"][sight.seat] + stake >= 100
        return Plan(("hold" if holds else "roll",))


class Beginner(Bot):
    """Takes whichever single action the rules' own evaluation likes best. It sees no reply."""

    name = "beginner"
    levels = ("beginner",)

    def think(self, sight, rng, seconds):
        position = sight.sample(rng)

        def looks(action):
            return position.play(sight.seat, action, rng)[0].evaluate(sight.seat) or 0

        return Plan((max(rng.shuffled(action.text for action in sight.legal), key=looks),))


class Node:
    def __init__(self):
        self.children, self.visits, self.wins = {}, 0, 0.0

    def bound(self, visits):
        return self.wins / self.visits + sqrt(2 * log(visits) / self.visits)


class Uct(Bot):
    """Textbook UCT with random playouts. Each visit starts from a new guess at any secrets."""

    name = "UCT"
    levels = ("uct",)

    def think(self, sight, rng, seconds):
        root, stop, random = Node(), process_time() + seconds, Random(rng.below(2**64))
        while not root.visits or process_time() < stop:
            position, node, path = sight.sample(rng), root, []
            while not position.outcome:
                seat = position.to_act[0] if path else sight.seat
                legal = position.candidates(seat)
                if node is root or node.visits:
                    known, visits = node.children, node.visits
                    new = [action.text for action in legal if action.text not in known]
                    bounds = {a.text: known[a.text].bound(visits) for a in ([] if new else legal)}
                    text = random.choice(new) if new else max(bounds, key=bounds.get)
                    node = known.setdefault(text, Node())
                    path.append((seat, node))
                else:
                    text = random.choice(legal).text
                position, _ = position.play(seat, text, rng)
            root.visits += 1
            winners = position.outcome.winners
            for seat, node in path:
                node.visits += 1
                node.wins += seat in winners if winners else 0.5
        return Plan((max(root.children, key=lambda text: root.children[text].visits),))


@hookimpl
def tabletop_bots():
    return [HoldAt20, Beginner, Uct]
