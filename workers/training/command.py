"""`tabletop train`. Every process imports this module, so the rest is imported on use."""

import os
from functools import partial
from pathlib import Path

import click

from tabletop.cli import flags
from tabletop.cli.game_flags import Options, for_new_game, game_flags
from tabletop.rules.registry import Registry


@click.command(context_settings={"show_default": True})
@game_flags
@click.option("--seats", type=int, show_default="the fewest", help="How many play.")
@click.option(
    "--minutes",
    type=click.FloatRange(0, 7 * 24 * 60, min_open=True),
    default=10.0,
    callback=flags.refuse_nan,
    help="How long to train.",
)
@click.option(
    "--processes",
    type=click.IntRange(1, 256),
    show_default="the workers of --redis-url if it has any, or else one a core",
    help="Play on so many processes of this machine.",
)
@click.option("--afresh", is_flag=True, help="Start from nothing, not from the last run.")
@flags.store_flags
@flags.queue_url
def train(
    registry: Registry,
    ruleset: str,
    house_rules: tuple[str, ...],
    options: Options,
    seed: int,
    plugins_dir: Path | None,
    seats: int | None,
    minutes: float,
    processes: int | None,
    afresh: bool,
    data_dir: Path,
    redis_url: str | None,
    queue_url: str | None,
) -> None:
    """Have the bots learn a game, with any house rules, by playing it against themselves.

    What they learn is kept with the games. Once it has beaten the untrained bot in a match, a
    server on that store uses it for these rules. Running the command again goes on from there.
    """
    # The matrices are small, and every core has a process already. numpy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from tabletop.cli.stores import clear_errors, connect_service, open_service
    from tabletop.service.pools import Pool
    from tabletop.service.settings import Settings
    from tabletop.storage.connection import is_cluster

    from .session import run_and_save

    game, _ = registry.new_game(ruleset, seats, *for_new_game(options, house_rules))
    store = partial(open_service, data_dir, redis_url, plugins_dir, create=True)
    with clear_errors():
        workers_url = None
        if processes is None and (url := queue_url or redis_url):
            queues = connect_service(Settings(url), needs_queue=False).queues
            workers_url = url if not is_cluster(queues.redis) and queues.count_workers() else None
        processes = processes or min(os.cpu_count() or 1, 256)
        with Pool.open(processes, plugins_dir, workers_url) as pool:
            run_and_save(registry, game, 60 * minutes, pool, store, afresh, seed)
