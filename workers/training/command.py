"""`tabletop train`. Every process imports this module, so the rest is imported on use."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from tabletop.cli import flags
from tabletop.cli.game_flags import explained, game_flags, read_settings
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
@flags.data_dir
@flags.redis_url
@flags.queue_url
def train(
    ruleset: str,
    house_rules: tuple[str, ...],
    settings: tuple[str, ...],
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
    from tabletop.service.pools import open_pool
    from tabletop.service.settings import Settings
    from tabletop.storage.connection import is_cluster

    from .session import hold_session

    options, chosen = read_settings(settings, house_rules)
    registry = Registry.load(plugins_dir)
    with explained(registry), clear_errors(), ExitStack() as stack:
        game, _ = registry.new_game(ruleset, seats, options, chosen)
        pool = open_pool(processes or min(os.cpu_count() or 1, 256), plugins_dir)
        if processes is None and (url := queue_url or redis_url):
            queues = connect_service(Settings(url), needs_queue=False).queues
            if not is_cluster(queues.redis) and queues.count_workers():
                pool = open_pool(url=url)
        store = partial(open_service, data_dir, redis_url, plugins_dir, create=True)
        hold_session(registry, game, 60 * minutes, stack.enter_context(pool), store, afresh, seed)
