"""A worker process, as the supervisor starts it."""

import logging

from rq import SimpleWorker
from rq.serializers import JSONSerializer

from tabletop.service.lifeline import start_child

from .context import service

logger = logging.getLogger(__name__)


class Worker(SimpleWorker):
    """It runs jobs in its own process: forking for each would lose compiled code and the cache."""

    max_connection_wait_time = 1.0

    def subscribe(self) -> None:
        """Listen for no remote commands: RQ's thread for them can hold up a shutdown for 60 s."""


def main() -> None:
    start_child("worker")
    for bot in service().registry.bots:
        try:
            bot.warm_up()
        except Exception:
            logger.exception("The bot %s could not warm up", bot.name)
    queues = service().queues
    worker = Worker(
        [queues.turns, queues.background],
        connection=queues.redis,
        serializer=JSONSerializer,
        # RQ waits this long less 15 s for a job, so a dead connection is soon noticed.
        worker_ttl=20,
    )
    worker.work(logging_level="WARNING")


if __name__ == "__main__":
    main()
