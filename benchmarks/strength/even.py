"""Fixed levels against `bot:even`, which starts afresh for each run, as it does for a newcomer."""

from collections.abc import Mapping

import click

from tabletop import Bot, Plan, Rng, Sight
from tabletop.bots.even import SCALE, Place, level_at
from tabletop.bots.interval import share_interval
from tabletop.bots.match import play_on

from .matches import bot_for, new_game, points, seconds_flag, seed_flag, use_cpu_clock

SETTLING = 10


class Even(Bot):
    name = "even"

    def __init__(self, bots: Mapping[str, Bot]) -> None:
        super().__init__("even")
        self.bots, self.place = bots, Place()

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        return self.bots[level_at(self.place.height, rng)].think(sight, rng, seconds)


@click.command(help=__doc__)
@click.argument("ruleset")
@click.option("--runs", default=3, show_default=True)
@click.option("--games", default=10, show_default=True, help=f"Counted, after {SETTLING} others.")
@seconds_flag
@seed_flag
def main(ruleset: str, runs: int, games: int, seconds: float, seed: str) -> None:
    game = new_game(ruleset)
    bots = {level: bot_for(game, level) for level in SCALE}
    use_cpu_clock()
    for level, fixed in bots.items():
        scores = []
        for run in range(runs):
            even = Even(bots)
            for number in range(SETTLING + games):
                rng, seat = Rng(f"{seed}/{level}/{run}/{number}"), number % 2
                seated = [even, fixed] if seat else [fixed, even]
                *_, last = play_on(game.start(rng)[0], seated, seconds, rng)
                assert last.position.outcome
                score = points(last.position.outcome.winners, seat)
                even.place = even.place.after(score - 0.5)
                scores += [score] * (number >= SETTLING)
        low, high = share_interval(sum(scores), len(scores))
        share = f"{sum(scores) / len(scores):.0%} ({low:.0%} to {high:.0%}) of {len(scores)}"
        click.echo(f"{ruleset}: {level} against even: {share}")


if __name__ == "__main__":
    main()
