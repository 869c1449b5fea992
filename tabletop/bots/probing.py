"""How much house rules change the plain game, going by some random play through both."""

from enum import IntEnum
from functools import lru_cache
from random import Random
from time import process_time

from ..rules.errors import PluginError
from ..rules.game import Game
from ..rules.rng import Rng

_ACTIONS = 1500
_MOST_SECONDS = 0.25


class RuleEffect(IntEnum):
    UNSEEN = 0
    """They may still have something to say about a rare position."""
    FORBIDS = 1
    JUDGES = 2
    """They change an ending or the evaluation."""
    ALTERS = 3
    """They add an action, or change what one does."""


@lru_cache(maxsize=16)
def effect_of_rules(game: Game, known: tuple[str, ...]) -> RuleEffect:
    """That of the house rules other than the known ones."""
    base = Game(game.ruleset, [choice for choice in game.chosen if choice.rule.id in known])
    random, found, stop = Random(0), RuleEffect.UNSEEN, process_time() + _MOST_SECONDS
    real = plain = None
    has_bans = False
    try:
        for number in range(_ACTIONS):
            if real is None or plain is None or real.outcome:
                real, plain = game.start(Rng(number))[0], base.start(Rng(number))[0]
            if real.outcome:
                return RuleEffect.JUDGES
            seat = real.to_act[0]
            allowed, usual = ([a.text for a in each.candidates(seat)] for each in (real, plain))
            if allowed != usual:
                if not set(allowed) <= set(usual):
                    return RuleEffect.ALTERS
                has_bans = True
            action = random.choice(allowed)
            real, plain = (each.play(seat, action, Rng(number))[0] for each in (real, plain))
            if real.state != plain.state:
                if real.to_act == plain.to_act or not has_bans:
                    return RuleEffect.ALTERS
                real = None  # A ban has cut the turn short, and the two games have parted.
            elif real.outcome != plain.outcome:
                found, real = RuleEffect.JUDGES, None
            elif not real.outcome and real.evaluate(0) != plain.evaluate(0):
                found = RuleEffect.JUDGES
            if process_time() > stop:
                break
    except PluginError:
        return RuleEffect.ALTERS
    return max(found, RuleEffect.FORBIDS) if has_bans else found
