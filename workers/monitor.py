"""A thread that sends a job's heartbeats, times the job out, and kills a worker that hangs."""

import logging
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from rq.job import Job
from rq.timeouts import BaseDeathPenalty, JobTimeoutException
from rq.utils import now, utcformat

from tabletop.rules.errors import PluginError
from tabletop.service import deadline
from tabletop.service.tables.bot_turns import TURN_JOB, stop_bot
from tabletop.storage.connection import REDIS_ERRORS
from tabletop.tables.refusals import Refused

from .context import service

logger = logging.getLogger(__name__)

_GRACE_SECONDS = 1
"""How long a job has to wind up once its timeout has been raised in it."""
_POLL_SECONDS = 0.5
_TIMEOUT_SIGNAL = signal.SIGURG
"""It is ignored by default, so one that comes just after the job has ended does no harm."""


class MonitoredTimeout(BaseDeathPenalty):
    """In place of RQ's alarm, which cannot be paused and would take the watchdog's SIGALRM."""

    def setup_death_penalty(self) -> None:
        signal.signal(_TIMEOUT_SIGNAL, _time_out)

    def cancel_death_penalty(self) -> None:
        signal.signal(_TIMEOUT_SIGNAL, signal.SIG_IGN)


def _time_out(number: int, frame: object) -> None:
    if deadline.seconds_left() < 0:
        raise JobTimeoutException("The job ran over its time.")


@contextmanager
def monitoring(job: Job) -> Iterator[None]:
    done = threading.Event()
    deadline.allow(job.timeout or 0)
    arguments = job, threading.get_ident(), done
    threading.Thread(target=_monitor, args=arguments, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        deadline.allow(inf)


def _monitor(job: Job, job_thread: int, done: threading.Event) -> None:
    while not done.wait(_POLL_SECONDS):
        if deadline.seconds_left() < 0:
            signal.pthread_kill(job_thread, _TIMEOUT_SIGNAL)
            if done.wait(_GRACE_SECONDS):
                return
            logger.error("The job %s would not stop, so its worker is replaced", job.id)
            if str(job.func_name).endswith(TURN_JOB):
                with suppress(Refused, PluginError, *REDIS_ERRORS):
                    stop_bot(service(), *job.args[:2])
            os._exit(1)
        # Without this the job would be taken for lost, and would hold up one worker after another.
        with suppress(*REDIS_ERRORS):
            job.connection.eval(_HEARTBEAT, 1, job.key, utcformat(now()))


_HEARTBEAT = """if redis.call("EXISTS", KEYS[1]) == 1 then
  redis.call("HSET", KEYS[1], "last_heartbeat", ARGV[1])
end"""
"""A job that has just ended must not be brought back as a key that never expires."""
