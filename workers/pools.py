"""Processes on this machine, for a command to play its games on."""

import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache
from multiprocessing import active_children, get_context
from pathlib import Path

from click import ClickException

from tabletop.rules.registry import Registry


@contextmanager
def process_pool(processes: int) -> Iterator[ProcessPoolExecutor]:
    others = set(active_children())
    # Not forked, since the progress bar runs a thread. Ctrl-C is for the parent to deal with.
    pool = ProcessPoolExecutor(
        processes, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool
    except BrokenProcessPool as error:
        raise ClickException("A process died in the middle of a game.") from error
    finally:
        # A pool can only wait for the games under way, which may take minutes.
        for process in set(active_children()) - others:
            process.terminate()
        pool.shutdown()


@cache
def registry_of(plugins_dir: Path | None) -> Registry:
    return Registry.load(plugins_dir)
