"""Seeded matches between two bots, which change seats after every game."""

from collections import Counter
from collections.abc import Sequence

import click

from tabletop import Bot, Game, Rng
from tabletop.bots.interval import share_interval
from tabletop.bots.match import play_on
from tabletop.rules.registry import Registry

RULESETS = ("focus-stacks", "focus-classic")

rulesets_flag = click.option(
    "--ruleset", "rulesets", multiple=True, default=RULESETS, type=click.Choice(RULESETS)
)
house_rules_flag = click.option("--house-rule", "house_rules", multiple=True)
seconds_flag = click.option("--seconds", default=1.0, show_default=True, help="For each turn.")
seed_flag = click.option("--seed", default="measure", show_default=True)


def new_game(ruleset: str, house_rules: Sequence[str] = ()) -> Game:
    return Registry.load().new_game(ruleset, 2, {}, house_rules)[0]


def bot_for(game: Game, level: str) -> Bot:
    """The bot that a server would seat, ready to play."""
    kind = Registry.load().bot(game, level)
    assert kind, "the general player has every level"
    kind.warm_up()
    return kind(level)


def points(winners: Sequence[int], seat: int) -> float:
    return float(seat in winners) if winners else 0.5


def match(game: Game, bot: Bot, rival: Bot, games: int, seconds: float, seed: str) -> str:
    """The first bot's score, as a line to print."""
    results: Counter[float] = Counter()
    for number in range(games):
        rng, seat = Rng(f"{seed}/{number}"), number % 2
        position, setup = game.start(rng)
        *_, last = play_on(position, [rival, bot] if seat else [bot, rival], seconds, rng, [setup])
        assert last.position.outcome
        results[points(last.position.outcome.winners, seat)] += 1
    total = results[1] + results[0.5] / 2
    low, high = share_interval(total, games)
    return (
        f"{total / games:.1%} ({low:.0%} to {high:.0%}): "
        f"{results[1]} won, {results[0.5]} drawn, {results[0]} lost"
    )
