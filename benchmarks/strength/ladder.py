"""Each level against the one below it."""

from itertools import pairwise

import click

from tabletop.rules.bot import LEVELS

from .matches import (
    bot_for,
    house_rules_flag,
    match,
    new_game,
    rulesets_flag,
    seconds_flag,
    seed_flag,
)


@click.command(help=__doc__)
@rulesets_flag
@house_rules_flag
@click.option("--level", "levels", multiple=True, default=LEVELS[1:], type=click.Choice(LEVELS[1:]))
@click.option("--games", default=100, show_default=True)
@seconds_flag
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
                bot, rival = bot_for(game, higher), bot_for(game, lower)
                score = match(game, bot, rival, games, seconds, seed)
                click.echo(f"{ruleset}, {bot.name}: {higher} against {lower}: {score}")


if __name__ == "__main__":
    main()
