"""The sweeper process. It keeps the clocks and runs the reactions, but no search."""

import logging
import time
from collections import deque
from contextlib import suppress
from threading import Thread

from tabletop.rules import watchdog
from tabletop.service.child_process import start_child
from tabletop.service.core import Service
from tabletop.service.delivery import react
from tabletop.service.reactions import LogReaction
from tabletop.service.sweeping import BEAT_SECONDS, sweep
from tabletop.service.upkeep.relisting import relist_some
from tabletop.storage.connection import REDIS_ERRORS, StorageError

from .context import service

logger = logging.getLogger(__name__)

_SLOW_LOOK_AGAIN = 10_000
"""Milliseconds. Another sweeper must not take over what a slow reaction is still doing."""


def main() -> None:
    start_child("sweeper")
    watchdog.start()
    for reaction in service().reactions.all:
        if reaction.has_thread:
            Thread(target=_run_in_thread, args=[reaction], daemon=True).start()
    away, is_new = False, True
    while True:
        try:
            # What made a reaction fail, such as a missing plugin, is mended by a restart.
            for message in service().outbox.all_set_aside() if is_new else ():
                service().outbox.bring_back(message)
            is_new = False
            sweep(service())
            relist_some(service())
            if away:
                logger.warning("Redis is back")
            away = False
        except (*REDIS_ERRORS, StorageError) as error:
            if not away:
                logger.warning("Waiting for Redis: %s", error)
            away = True
        time.sleep(BEAT_SECONDS)


def _run_in_thread(reaction: LogReaction) -> None:
    """A reaction that may wait on a network must hold up neither the clocks nor the bots."""
    # The cache of logs is not made for threads.
    own = Service(service().settings, service().registry)
    while True:
        own.registry = service().registry
        with suppress(*REDIS_ERRORS, StorageError):
            deque(react(own, [reaction], _SLOW_LOOK_AGAIN), maxlen=0)
        time.sleep(BEAT_SECONDS)


if __name__ == "__main__":
    main()
