"""One match at any game. `examples/games` and `benchmarks/strength/plugins` are loaded.

BOT and RIVAL are levels, played by whoever a server would seat. Besides the usual ones there are
beginner, uct, twenty (for pig), thumb (for whist) and odds (for liars-dice). Or else:

\b
general:LEVEL  the general player with no adviser
blind:LEVEL    the game's own bot, which takes no notice of the house rules
trained:LEVEL  with what `tabletop train` has left in --data-dir
"""

from math import inf
from pathlib import Path

import click

from tabletop import Bot, Game
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.trainee import trainee
from tabletop.cli.game_flags import for_new_game, read_options
from tabletop.cli.stores import open_service
from tabletop.rules.registry import Registry
from tabletop.service.bot_players import bot_for

from . import hex_7
from .matches import house_rules_flag, match, seconds_flag, seed_flag
from .plugins import rivals

PLUGINS = Path(__file__).with_name("plugins")
EXAMPLES = Path(__file__).parents[2] / "examples" / "games"


def folder_of(ruleset: str) -> Path:
    return EXAMPLES if (EXAMPLES / f"{ruleset}.py").exists() else PLUGINS


def registry_for(ruleset: str) -> Registry:
    return Registry.load(folder_of(ruleset), [hex_7, rivals])


def player(name: str, registry: Registry, game: Game, data_dir: Path | None) -> Bot:
    manner, _, level = name.rpartition(":")
    if manner == "trained" and data_dir:
        with open_service(data_dir, None, folder_of(game.ruleset.id)) as service:
            bot = bot_for(service, game, level)
        if isinstance(bot, GeneralPlayer) and bot.network:
            return bot
        raise click.UsageError("Nothing that was learnt there plays these rules.")
    kinds = {
        "": registry.bot(game, level),
        "general": GeneralPlayer,
        "blind": trainee(registry, game).adviser,
    }
    if kind := kinds.get(manner):
        kind.warm_up()
        return kind(level)
    raise click.UsageError(f"Nobody plays {name} here.")


@click.command(help=__doc__)
@click.argument("ruleset")
@click.argument("bot")
@click.argument("rival")
@house_rules_flag
@click.option("--option", "settings", metavar="NAME=VALUE", multiple=True)
@click.option("--seats", type=int)
@click.option("--games", default=100, show_default=True)
@click.option("--minutes", default=inf, help="Begin no pair of games after so much CPU time.")
@click.option("--data-dir", type=click.Path(path_type=Path))
@seconds_flag
@seed_flag
def main(
    ruleset: str,
    bot: str,
    rival: str,
    house_rules: tuple[str, ...],
    settings: tuple[str, ...],
    seats: int | None,
    games: int,
    minutes: float,
    data_dir: Path | None,
    seconds: float,
    seed: str,
) -> None:
    registry = registry_for(ruleset)
    game, _ = registry.new_game(ruleset, seats, *for_new_game(read_options(settings), house_rules))
    one, other = (player(name, registry, game, data_dir) for name in (bot, rival))
    score = match(game, one, other, games, seconds, seed, minutes)
    rules = " ".join([ruleset, *house_rules, *settings])
    click.echo(f"{rules}, {game.seats} seats, {seconds:g} s: {bot} against {rival}: {score}")


if __name__ == "__main__":
    main()
