"""Whether the chances that `strong` gives come true, in games between fallible players.

To correct them, multiply the ruleset's `confidence` in `weights.json` by the factor that this
prints, and measure again with another seed.
"""

from collections.abc import Iterator
from math import inf

import click
import numpy as np

from focus_stacks.engine import CheckerboardEngine
from tabletop import Game, Plan, Rng, Sight, Viewer
from tabletop.bots.match import play_on

from .matches import new_game, points, rulesets_flag, seed_flag
from .tune import logistic_fit

BANDS = (0.5, 0.6, 0.7, 0.8, 0.9)
SLIP_ONE_IN = 10


class Fallible(CheckerboardEngine):
    """Plays like `easy` now and then, as the people whose games are reviewed do."""

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        level = self.level if rng.below(SLIP_ONE_IN) else "easy"
        return CheckerboardEngine(level).think(sight, rng, seconds)


@click.command(help=__doc__)
@rulesets_flag
@click.option("--games", default=200, show_default=True)
@click.option("--per-game", default=3, show_default=True, help="Positions judged in each game.")
@click.option("--seconds", default=0.15, show_default=True)
@seed_flag
def main(rulesets: tuple[str, ...], games: int, per_game: int, seconds: float, seed: str) -> None:
    for ruleset in rulesets:
        game, rng = new_game(ruleset), Rng(seed)
        pairs = [pair for _ in range(games) for pair in forecasts(game, per_game, seconds, rng)]
        said, scored = np.array(pairs).T
        bands = np.digitize(said, BANDS)
        for band in np.unique(bands):
            inside = bands == band
            click.echo(
                f"{ruleset}: said {said[inside].mean():.0%}, scored {scored[inside].mean():.0%} "
                f"({inside.sum()} positions)"
            )
        open_ = said < 1
        log_odds = np.log(said[open_] / (1 - said[open_]))
        click.echo(f"{ruleset}: factor {logistic_fit(log_odds[:, None], scored[open_])[0]:.2f}")


def forecasts(game: Game, many: int, seconds: float, rng: Rng) -> Iterator[tuple[float, float]]:
    """The favourite's chances as some turns of a game start, and what it went on to score."""
    played = play_on(game.start(rng)[0], [Fallible("medium")] * 2, inf, rng)
    *positions, last = (each.position for each in played)
    assert last.outcome
    for position in rng.shuffled(each for each in positions if not each.state.path)[:many]:
        sight = Sight(position, Viewer(position.to_act[0]))
        chances = CheckerboardEngine("strong").think(sight, rng, seconds).chances
        assert chances
        yield max(chances), points(last.outcome.winners, chances.index(max(chances)))


if __name__ == "__main__":
    main()
