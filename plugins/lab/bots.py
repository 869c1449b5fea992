"""Choosing bots that can play every variant, and telling what they know of each one's goal."""

from collections.abc import Mapping, Sequence

from tabletop import Bot, Game, HouseRule, Rng, SetupError
from tabletop.extend import Registry


def bot_for_all(registry: Registry, games: Sequence[Game], level: str) -> type[Bot]:
    def able(level: str) -> list[type[Bot]]:
        bots = filter(None, (registry.bot(game, level) for game in games))
        return [bot for bot in bots if all(map(bot.plays, games))]

    if not (found := able(level)):
        offer = ", ".join(filter(able, registry.levels_for(games[0].ruleset.id)))
        raise SetupError("bots", f"No bot called {level[:60]} plays this game. Try {offer}.")
    return found[0]


def knowledge_of_goal(registry: Registry, game: Game, bots: Mapping[str, type[Bot]]) -> str:
    """Whether the bots, by level, have "known" how it ends, are "told" by its rules, or neither."""
    # The plain game's own bot advises the one that has had to take its place.
    usual = {bot: registry.bot(game.plain, level) for level, bot in bots.items() if bot.rulesets}
    advisers = [own for bot, own in usual.items() if own and own.advises and own is not bot]
    known = {id for adviser in advisers for id in adviser.house_rules or ()}
    rules = [each.rule for each in game.chosen if each.rule.id not in known]
    is_general = advisers or not all(bot.rulesets for bot in bots.values())
    if not is_general or all(rule.outcome is HouseRule.outcome for rule in rules):
        return "known"
    # With nothing to judge a position by, bots play games out, and so meet the real ending.
    has_habits = advisers or game.plain.start(Rng(0))[0].evaluate(0) is not None
    is_told = any(rule.evaluate is not HouseRule.evaluate for rule in rules) or any(
        each.rule.reverses_goal is True for each in game.chosen
    )
    return "told" if is_told or not has_habits else "untold"
