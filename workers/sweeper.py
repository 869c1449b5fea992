"""The sweeper process. It runs no search, so a clock never waits behind one."""

import logging
import time

from tabletop.service.child_process import start_child
from tabletop.service.sweeping import BEAT_SECONDS, sweep
from tabletop.storage.connection import REDIS_ERRORS, StorageError

from .context import service

logger = logging.getLogger(__name__)


def main() -> None:
    start_child("sweeper")
    away = False
    while True:
        try:
            sweep(service())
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
