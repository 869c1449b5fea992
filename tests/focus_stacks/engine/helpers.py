"""Positions for the engine, and what its turns come to under the plugin's own rules."""

from functools import cache

from focus_stacks.engine import CheckerboardEngine
from focus_stacks.engine.cache import compiler
from focus_stacks.engine.loading import load
from tabletop import Rng, Sight, Viewer
from tabletop.rules.registry import Registry

registry = cache(Registry.load)


def start(ruleset="focus-stacks", house_rules=(), **options):
    return registry().new_game(ruleset, 2, options, house_rules)[0].start(Rng(0))[0]


def puzzle(board, house_rules=(), to_move=0, **options):
    return start(house_rules=house_rules, position={"board": board, "to_move": to_move}, **options)


def play(position, *actions):
    for action in actions:
        position, _ = position.play(position.to_act[0], action, Rng(0))
    return position


def memory_of(position):
    compiler.load()
    return load(position.game, position.view(Viewer()))


def think(position, level, seed=0, seconds=600):
    sight = Sight(position, Viewer(position.to_act[0]))
    return CheckerboardEngine(level).think(sight, Rng(seed), seconds)
