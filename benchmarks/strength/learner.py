"""Self-play for so much CPU time, and then a match of those weights, proved better or not."""

from time import process_time

import click

from tabletop.bots.general import GeneralPlayer
from tabletop.bots.learning.network import Network
from tabletop_workers.training.fitting import Fitter
from tabletop_workers.training.self_play import SelfPlay

from .duel import player, registry_for
from .matches import match, seconds_flag, seed_flag, use_cpu_clock

SLICE_SECONDS = 0.2


@click.command(help=__doc__)
@click.argument("ruleset")
@click.argument("rival")
@click.option("--practice", default=60.0, show_default=True, help="CPU seconds.")
@click.option("--games", default=100, show_default=True)
@seconds_flag
@seed_flag
def main(ruleset: str, rival: str, practice: float, games: int, seconds: float, seed: str) -> None:
    registry = registry_for(ruleset)
    game, _ = registry.new_game(ruleset)
    use_cpu_clock()
    fitter, self_play = Fitter(Network(game.seats), 0), SelfPlay(game, None, 0)
    started, practised = process_time(), 0
    while (spent := process_time() - started) < practice:
        experience = self_play.play(fitter.network, SLICE_SECONDS)
        fitter.learn([experience], spent / practice)
        practised += experience.games
    bot, other = GeneralPlayer("strong", fitter.network), player(rival, registry, game, None)
    score = match(game, bot, other, games, seconds, seed)
    click.echo(f"{ruleset}, after {practised:,} games of practice, against {rival}: {score}")


if __name__ == "__main__":
    main()
