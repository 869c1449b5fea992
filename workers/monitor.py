"""A thread that vouches for a worker's long job, and ends a worker whose job will not stop."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from rq.job import Job
from rq.utils import now, utcformat

from tabletop.rules.errors import PluginError
from tabletop.service.tables.bot_turns import TURN_JOB, stop_bot
from tabletop.storage.connection import REDIS_ERRORS
from tabletop.tables.refusals import Refused

from . import deadline
from .context import service

logger = logging.getLogger(__name__)

_GRACE_SECONDS = 1
"""How long a job has to wind up once RQ has raised its timeout in it."""
_LOOK_SECONDS = 0.5


@contextmanager
def minding(job: Job) -> Iterator[None]:
    done = threading.Event()
    deadline.allow((job.timeout or 0) + _GRACE_SECONDS)
    threading.Thread(target=_mind, args=(job, done), daemon=True).start()
    try:
        yield
    finally:
        done.set()
        deadline.allow(inf)


def _mind(job: Job, done: threading.Event) -> None:
    while not done.wait(_LOOK_SECONDS):
        if deadline.seconds_left() < 0:
            logger.error("The job %s would not stop, so its worker is replaced", job.id)
            if str(job.func_name).endswith(TURN_JOB):
                with suppress(Refused, PluginError, *REDIS_ERRORS):
                    stop_bot(service(), *job.args[:2])
            os._exit(1)
        # Without this the job would be taken for lost, and would hold up one worker after another.
        with suppress(*REDIS_ERRORS):
            job.connection.eval(_VOUCH, 1, job.key, utcformat(now()))


_VOUCH = """if redis.call("EXISTS", KEYS[1]) == 1 then
  redis.call("HSET", KEYS[1], "last_heartbeat", ARGV[1])
end"""
"""A job that has just ended must not be brought back as a key that never expires."""
