"""Each level against the one below it. The target is a score of 75%."""

from itertools import pairwise

import click

from tabletop import Bot, Game
from tabletop.rules.bot import LEVELS
from tabletop.rules.registry import Registry

from .matches import match, new_game, rulesets_flag, seed_flag


@click.command(help=__doc__)
@rulesets_flag
@click.option("--house-rule", "house_rules", multiple=True)
@click.option("--level", "levels", multiple=True, default=LEVELS[1:], type=click.Choice(LEVELS[1:]))
@click.option("--games", default=100, show_default=True)
@click.option("--seconds", default=1.0, show_default=True)
@seed_flag
def main(
    rulesets: tuple[str, ...],
    house_rules: tuple[str, ...],
    levels: tuple[str, ...],
    games: int,
    seconds: float,
    seed: str,
) -> None:
    for ruleset in rulesets:
        game = new_game(ruleset, house_rules)
        for lower, higher in pairwise(LEVELS):
            if higher in levels:
                bot, rival = _bot(game, higher), _bot(game, lower)
                score = match(game, bot, rival, games, seconds, seed)
                click.echo(f"{ruleset}, {bot.name}: {higher} against {lower}: {score}")


def _bot(game: Game, level: str) -> Bot:
    kind = Registry.load().bot(game, level)
    assert kind, "the general player has every level"
    return kind(level)


if __name__ == "__main__":
    main()
