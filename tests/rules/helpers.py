"""Making games out of classes that a test defines."""

from tabletop import HouseRule, Rng, Ruleset
from tabletop.rules.loading import Plugin
from tabletop.rules.registry import Registry


def registry_of(*classes):
    rulesets = tuple(cls for cls in classes if issubclass(cls, Ruleset))
    rules = tuple(cls for cls in classes if issubclass(cls, HouseRule))
    bots = tuple(cls for cls in classes if cls not in rulesets + rules)
    return Registry([Plugin("test", "test", rulesets, rules, bots)])


def started(ruleset, *rules):
    registry = registry_of(ruleset, *rules)
    game, _ = registry.new_game(ruleset.id, house_rules=[rule.id for rule in rules])
    return game.start(Rng(0))[0]


def after(position, *actions):
    for number, action in enumerate(actions):
        position, _ = position.play(position.to_act[0], action, Rng(number))
    return position


def texts(position, seat):
    return [action.text for action in position.legal(seat)]
