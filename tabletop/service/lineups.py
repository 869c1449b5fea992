"""Choosing bots that can all play several sets of rules, and what they know of each."""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from ..bots.general import GeneralPlayer
from ..bots.goal import changes
from ..bots.trainee import is_trained_level
from ..rules.bot import Bot
from ..rules.errors import SetupError
from ..rules.game import Game
from ..rules.registry import Registry
from ..rules.rng import Rng
from .learning import training_command


@frozen
class Lineup:
    names: dict[str, str]
    """The name of the bot behind each level."""
    goal: Literal["known", "told", "untold"]
    """Whether the bots were written for the way it ends, have its rules' word, or neither."""
    trainable: tuple[str, ...]
    """The levels that play with what is learnt."""
    training_command: str | None


def lineups(registry: Registry, games: Sequence[Game], levels: Sequence[str]) -> list[Lineup]:
    """For each game, the bots of these levels. They are the same in all, or it is refused."""
    bots = {level: _bot_for_all(registry, games, level) for level in levels}
    return [
        Lineup(
            {level: bot.name for level, bot in bots.items()},
            _goal(game, list(bots.values())),
            tuple(level for level in bots if is_trained_level(registry, game, level)),
            training_command(registry, game),
        )
        for game in games
    ]


def _bot_for_all(registry: Registry, games: Sequence[Game], level: str) -> type[Bot]:
    def able(level: str) -> list[type[Bot]]:
        bots = filter(None, (registry.bot(game, level) for game in games))
        return [bot for bot in bots if all(map(bot.plays, games))]

    if not (found := able(level)):
        offer = ", ".join(filter(able, registry.levels_for(games[0].ruleset.id)))
        raise SetupError("bots", f"No bot called {level[:60]} plays this game. Try {offer}.")
    return found[0]


def _goal(game: Game, bots: Sequence[type[Bot]]) -> Literal["known", "told", "untold"]:
    general = [bot for bot in bots if issubclass(bot, GeneralPlayer)]
    advisers = [bot.adviser for bot in general if bot.adviser]
    known = tuple(rule for adviser in advisers for rule in adviser.house_rules or ())
    if not general or not changes(game, "outcome", known=known):
        return "known"
    # With nothing to judge a position by, bots play games out, and so meet the real ending.
    has_habits = advisers or Game(game.ruleset).start(Rng(0))[0].evaluate(0) is not None
    is_told = changes(game, "evaluate", known=known) or any(
        each.rule.reverses_goal is True for each in game.chosen
    )
    return "told" if is_told or not has_habits else "untold"
