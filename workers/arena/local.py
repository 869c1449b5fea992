"""Playing bouts on this machine's processors."""

import signal
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from math import inf
from multiprocessing import active_children, get_context
from pathlib import Path

from click import ClickException

from tabletop.rules.bot import Bot
from tabletop.rules.registry import Registry

from .bout import Bout, advance, bots_of


def play_locally(
    bouts: Sequence[Bout], plugins_dir: Path | None, processes: int
) -> Generator[tuple[int, Bout], None, None]:
    """Each bout's index and end, as it finishes."""
    if processes == 1:
        yield from ((index, _play(bout, plugins_dir)) for index, bout in enumerate(bouts))
        return
    others = set(active_children())
    # Not forked, since the progress bar runs a thread. Ctrl-C is for the parent to deal with.
    pool = ProcessPoolExecutor(
        processes, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        indexes = {pool.submit(_play, bout, plugins_dir): i for i, bout in enumerate(bouts)}
        yield from ((indexes[future], future.result()) for future in as_completed(indexes))
    except BrokenProcessPool as error:
        raise ClickException("A process died in the middle of a game.") from error
    finally:
        # A pool can only wait for the games under way, which may take minutes.
        for process in set(active_children()) - others:
            process.terminate()
        pool.shutdown()


def _play(bout: Bout, plugins_dir: Path | None) -> Bout:
    registry = _registry(plugins_dir)
    for bot in bots_of(bout, registry):
        _warm_up(type(bot))
    return advance(bout, registry, inf)


@cache
def _registry(plugins_dir: Path | None) -> Registry:
    return Registry.load(plugins_dir)


@cache
def _warm_up(bot: type[Bot]) -> None:
    bot.warm_up()
