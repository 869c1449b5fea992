"""A worker process, as the supervisor starts it."""

import logging
import signal
import sys
import time
from contextlib import suppress
from threading import Thread

from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer

from tabletop.rules import watchdog
from tabletop.service.child_process import start_child
from tabletop.service.deadline import LOADING_SECONDS
from tabletop.storage.connection import REDIS_ERRORS

from .context import service
from .monitor import MonitoredTimeout, monitoring

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5
_warming: set[Thread] = set()


class Worker(SimpleWorker):
    """It runs jobs in its own process: forking for each would lose compiled code and the cache."""

    death_penalty_class = MonitoredTimeout
    max_connection_wait_time = 1.0
    was_stopped = False

    def handle_warm_shutdown_request(self) -> None:
        self.was_stopped = True

    def execute_job(self, job: Job, queue: Queue) -> None:
        if service().follow_folder():
            _warm_up()
        with monitoring(job):
            super().execute_job(job, queue)

    @property
    def _ordered_queues(self) -> list[Queue]:
        """RQ reads this for each wait. A job that waited for a warm-up would hold up the turns."""
        held = service().queues.background if any(x.is_alive() for x in _warming) else None
        return [queue for queue in self._order if queue is not held]

    @_ordered_queues.setter
    def _ordered_queues(self, queues: list[Queue]) -> None:
        self._order = queues

    def reorder_queues(self, reference_queue: Queue) -> None:
        self._ordered_queues = service().queues.next_order()

    def subscribe(self) -> None:
        """Listen for no remote commands: RQ's thread for them can hold up a shutdown for 60 s."""


def main() -> None:
    start_child("worker")
    watchdog.start()
    _warm_up()
    logging.getLogger("rq.worker").addFilter(_is_worth_logging)
    # RQ gives up when Redis fails it. Staying in this process keeps the bots warm.
    while not _work():
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        time.sleep(_RETRY_SECONDS)


def _warm_up() -> None:
    for bot in service().registry.bots:
        try:
            if thread := watchdog.call_within(LOADING_SECONDS, bot.begin_warm_up):
                _warming.add(thread)
        except watchdog.PLUGIN_FAULTS:
            logger.exception("The bot %s could not warm up", bot.name)


def _work() -> bool:
    """Take jobs for as long as Redis allows; true if the worker was told to stop."""
    queues, worker = service().queues, None
    with suppress(*REDIS_ERRORS):
        worker = Worker(
            queues.all,
            connection=queues.redis,
            serializer=JSONSerializer,
            # RQ waits this long less 15 s for a job, so a dead connection is soon noticed.
            worker_ttl=20,
        )
        worker.work(logging_level="WARNING")
    return worker is not None and worker.was_stopped


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """The sweeper reports an outage once. RQ would, with a traceback, at every try."""
    return not isinstance(sys.exception(), REDIS_ERRORS)


if __name__ == "__main__":
    main()
