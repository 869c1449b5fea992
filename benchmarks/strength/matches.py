"""Seeded matches between two bots. Each deal is played twice, with the seats changed."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from ctypes import CFUNCTYPE, c_double
from itertools import groupby
from math import inf
from statistics import mean, median
from time import process_time

import click

from tabletop import Bot, Game, Rng
from tabletop.bots.interval import share_interval
from tabletop.bots.match import play_on
from tabletop.rules.registry import Registry

_COMPILED_CLOCK = CFUNCTYPE(c_double)(process_time)
"""The engine's machine code must read the same clock as sets its deadline."""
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


def use_cpu_clock() -> None:
    """Have the bots keep their time by this process's CPU, so that a busy machine harms neither."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("tabletop.bots", "tabletop_workers.training", "focus_")):
            clocks = {"perf_counter": process_time, "CLOCK": _COMPILED_CLOCK}
            vars(module).update({key: clocks[key] for key in clocks.keys() & vars(module)})


def points(winners: Sequence[int], seat: int) -> float:
    return float(seat in winners) if winners else 0.5


def match(
    game: Game, bot: Bot, rival: Bot, games: int, seconds: float, seed: str, minutes: float = inf
) -> str:
    """The first bot's score, as a line to print. It has every other seat, and then the rest."""
    use_cpu_clock()
    margins: list[float] = []
    scores, endings, turns, stop = [], Counter[str](), [], process_time() + 60 * minutes
    for number in range(games):
        if number % 2 == 0 and process_time() > stop:
            break
        rng = Rng(f"{seed}/{number // 2}")
        position, setup = game.start(rng)
        bots = [rival if (seat + number) % 2 else bot for seat in range(game.seats)]
        played = list(play_on(position, bots, seconds, rng, [setup]))
        outcome = played[-1].position.outcome
        assert outcome
        own = [(seat + number) % 2 == 0 for seat in outcome.winners]
        scores.append(mean(own) if own else 0.5)
        if outcome.scores:
            margins.append(outcome.scores[number % 2] - outcome.scores[1 - number % 2])
        endings[re.sub(r"^(Red|Black) ", "", outcome.reason)] += 1
        turns.append(len(list(groupby(each.seat for each in played))))
    low, high = share_interval(sum(scores), len(scores))
    won, lost = scores.count(1), scores.count(0)
    return (
        f"{mean(scores):.1%} ({low:.0%} to {high:.0%}): "
        f"{won} won, {len(scores) - won - lost} drawn, {lost} lost; "
        + (f"mean margin {mean(margins):+.2f}; " if margins else "")
        + f"median {median(turns):g} turns; {dict(endings.most_common(4))}"
    )
