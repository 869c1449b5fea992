"""The sweeper process. It keeps the clocks and runs the reactions, but no search."""

import logging
import time

from tabletop.rules import watchdog
from tabletop.service.child_process import start_child
from tabletop.service.sweeping import BEAT_SECONDS, sweep
from tabletop.service.upkeep.relisting import relist_some
from tabletop.storage.connection import REDIS_ERRORS, StorageError

from .context import service

logger = logging.getLogger(__name__)


def main() -> None:
    start_child("sweeper")
    watchdog.start()
    away, is_new = False, True
    while True:
        try:
            # What made a reaction fail, such as a missing plugin, is mended by a restart.
            for news in service().outbox.all_set_aside() if is_new else ():
                service().outbox.bring_back(news)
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


if __name__ == "__main__":
    main()
