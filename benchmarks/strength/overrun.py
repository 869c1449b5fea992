"""How far `strong` runs past its time for a turn. The target is 10% at the 99th percentile."""

from collections.abc import Iterator
from itertools import count, islice
from os import getloadavg
from time import perf_counter

import click
import numpy as np

from tabletop import Game, Rng
from tabletop.bots.match import play_on

from .matches import bot_for, house_rules_flag, new_game, rulesets_flag, seconds_flag, seed_flag


@click.command(help=__doc__)
@rulesets_flag
@house_rules_flag
@click.option("--turns", default=200, show_default=True)
@seconds_flag
@seed_flag
def main(
    rulesets: tuple[str, ...], house_rules: tuple[str, ...], turns: int, seconds: float, seed: str
) -> None:
    for ruleset in rulesets:
        game = new_game(ruleset, house_rules)
        times = np.array(list(islice(turn_times(game, seconds, seed), turns)))
        median, high, worst = np.percentile(times / seconds - 1, [50, 99, 100])
        click.echo(
            f"{ruleset}, {bot_for(game, 'strong').name}: median {median:+.1%}, "
            f"99th percentile {high:+.1%}, worst {worst:+.1%}; load {getloadavg()[0]:.1f}"
        )


def turn_times(game: Game, seconds: float, seed: str) -> Iterator[float]:
    """The wall time of each whole turn, in one game after another."""
    bots = [bot_for(game, "strong")] * 2
    for number in count():
        rng = Rng(f"{seed}/{number}")
        before, started = game.start(rng)[0], perf_counter()
        for played in play_on(before, bots, seconds, rng):
            if played.position.outcome or played.position.starts_turn(before):
                yield perf_counter() - started
                started = perf_counter()
            before = played.position


if __name__ == "__main__":
    main()
