"""Setting up and playing the checkerboard games in a line or two."""

from types import SimpleNamespace

from attrs import evolve

import focus_stacks
from focus_stacks.board import Board
from tabletop import HouseRule, Position, Rng, Viewer, hookimpl
from tabletop.rules.loading import load_plugin
from tabletop.rules.registry import Registry

LETTERS = "rbgu"
"""Red, Black, Gold and Blue."""


class Frozen(HouseRule):
    """Black may do nothing."""

    id = name = "frozen"
    seats_frozen = (1,)

    def legal(self, state, seat):
        return () if seat in self.seats_frozen else super().legal(state, seat)


class FrozenPartners(Frozen):
    id = "frozen-partners"
    seats_frozen = (1, 3)


class AllFrozen(Frozen):
    id = "all-frozen"
    seats_frozen = (0, 1, 2, 3)


_freezing = SimpleNamespace(
    tabletop_house_rules=hookimpl(lambda: [Frozen, FrozenPartners, AllFrozen])
)
REGISTRY = Registry(
    [
        load_plugin("focus_stacks", "tests", lambda: focus_stacks),
        load_plugin("freezing", "tests", lambda: _freezing),
    ]
)


def board(diagram):
    """`"d4:br e5:b"` as a view's board. Stacks are written bottom first."""
    pairs = (entry.split(":") for entry in diagram.split())
    return {square: [LETTERS.index(letter) for letter in stack] for square, stack in pairs}


def start(ruleset, seats=2, house_rules=(), **options):
    game, _ = REGISTRY.new_game(ruleset, seats, options, house_rules)
    return game.start(Rng(0))[0]


def stacks(diagram=None, *house_rules, to_move=0, **options):
    if diagram:
        options["position"] = {"board": board(diagram), "to_move": to_move}
    return start("focus-stacks", 2, house_rules, **options)


def classic(diagram, seats=2, options=None, **fields):
    """A classic game past its opening, with this board and these fields in its state."""
    position = start("focus-classic", seats, **(options or {}))
    pieces = Board({square: tuple(stack) for square, stack in board(diagram).items()})
    fields = {"turn": 12, "reserves": (0,) * seats, **fields}
    return Position(position.game, evolve(position.state, board=pieces, **fields), ())


def play(position, actions):
    for action in actions.split():
        position, _ = position.play(position.to_act[0], action, Rng(0))
    return position


def told(position, action):
    """What the move list says of the action."""
    _, events = position.play(position.to_act[0], action, Rng(0))
    return position.game.describe(events, Viewer())


def legal(position):
    return {action.text for seat in position.to_act for action in position.legal(seat)}


def view(position):
    return position.view(Viewer())


def sequences(position, length):
    """How many sequences of this many actions there are."""
    if length == 1:
        return len(legal(position))
    return sum(sequences(play(position, action), length - 1) for action in legal(position))


def choose(position, rng):
    """A random action, more often than not onto a stack, so that much is captured."""
    actions = position.legal(position.to_act[0])
    landings = [action for action in actions if action.picks[-1] in position.state.board]
    return rng.choice(rng.choice([landings or actions, actions])).text


def random_game(position, seed, longest=400):
    """Each position of a seeded game."""
    rng = Rng(seed)
    for _ in range(longest):
        yield position
        if position.outcome:
            return
        position = play(position, choose(position, rng))
