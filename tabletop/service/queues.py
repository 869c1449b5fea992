"""The job queues, in which people come first. Nothing depends on a job running exactly once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from itertools import cycle
from typing import Any, NamedTuple

from rq import Queue, Worker
from rq.exceptions import NoSuchJobError
from rq.job import Job, JobStatus
from rq.serializers import JSONSerializer

from ..storage.connection import connect_single

_SLACK_SECONDS = 4
"""How long past its expected time a job may be silent before its worker is taken for dead."""
_PLACE_SECONDS = 120

ASKER: ContextVar[str | None] = ContextVar("asker", default=None)
"""The address whose request or job is being served, under which the turns that it causes queue."""


@contextmanager
def on_behalf_of(address: str | None) -> Iterator[None]:
    token = ASKER.set(address)
    try:
        yield
    finally:
        ASKER.reset(token)


class Waiter(NamedTuple):
    """The table at which a person waits for a job, and the address that asked for it, if known."""

    table: str
    address: str | None


class Queues:
    def __init__(self, url: str) -> None:
        self.redis = connect_single(url)
        """A Redis client, for what may be lost."""
        self.turns = self._queue("turns")
        """Turns and hints that a person waits for: one table at a time for each address."""
        self.overflow = self._queue("overflow")
        """The same, for an address that has a job in `turns` already."""
        self.games = self._queue("games")
        """Turns at tables where only bots play."""
        self.background = self._queue("background")
        """Training, and most of what extensions queue."""
        self.all = [self.turns, self.overflow, self.games, self.background]
        # Each of the lower queues is sometimes served first, so that none can starve another.
        self._orders = cycle(
            [
                [self.turns, self.overflow, self.background, self.games],
                [self.turns, self.games, self.overflow, self.background],
                [self.turns, self.overflow, self.games, self.background],
                [self.turns, self.background, self.overflow, self.games],
            ]
        )

    def next_order(self) -> list[Queue]:
        """Where a worker should look for its next job."""
        return next(self._orders)

    def ensure(
        self,
        job_id: str,
        function: str,
        arguments: Sequence[Any],
        seconds: float,
        place: Queue | Waiter,
    ) -> int:
        """Queue a job of about so many seconds, unless it is waiting or running already.

        It gives how often the job has been lost, to a failure or with its worker.
        RQ's own `unique` would block the id for a year after a failure, and would notice a killed
        worker only after many minutes.
        """
        try:
            job = Job.fetch(job_id, self.redis, JSONSerializer)
        except NoSuchJobError:
            deaths = 0
        else:
            deaths = int(job.meta.get("deaths", 0))
            if self._is_under_way(job, seconds):
                return deaths
            deaths += 1
        queue = self._queue_for(place, job_id) if isinstance(place, Waiter) else place
        queue.enqueue_call(
            f"tabletop_workers.{function}",
            tuple(arguments),
            job_id=job_id,
            timeout=round(2 * seconds) + 2 * _SLACK_SECONDS,
            result_ttl=0,
            failure_ttl=60,
            meta={
                "deaths": deaths,
                "address": place.address if isinstance(place, Waiter) else None,
            },
        )
        return deaths

    def cancel(self, job_id: str) -> None:
        """Take a job off its queue. One that is running goes on to its end."""
        with suppress(NoSuchJobError):
            job = Job.fetch(job_id, self.redis, JSONSerializer)
            # A worker fails noisily if the job that it is doing disappears.
            if job.get_status(refresh=False) != JobStatus.STARTED:
                job.delete()

    def count_workers(self) -> int:
        return len(Worker.all(queue=self.background))

    def _is_under_way(self, job: Job, seconds: float) -> bool:
        status = job.get_status(refresh=False)
        if status == JobStatus.QUEUED:
            return self.redis.lpos(Queue(job.origin, self.redis).key, job.id) is not None
        heard = job.last_heartbeat or job.started_at
        if status != JobStatus.STARTED or heard is None:
            return False
        silence = datetime.now(UTC) - heard.replace(tzinfo=UTC)
        return silence.total_seconds() < seconds + _SLACK_SECONDS

    def _queue_for(self, waiter: Waiter, job_id: str) -> Queue:
        # The tables that the server moved on by itself share one place.
        key = f"tabletop:place:{waiter.address or ''}"
        holder: Any = self.redis.get(key)
        table, _, job = (holder or b"").decode().partition(" ")
        if job and table != waiter.table and Job.exists(job, self.redis):
            return self.overflow
        self.redis.set(key, f"{waiter.table} {job_id}", ex=_PLACE_SECONDS)
        return self.turns

    def _queue(self, name: str) -> Queue:
        return Queue(f"tabletop-{name}", self.redis, serializer=JSONSerializer)
