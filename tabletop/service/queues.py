"""The job queues. Nothing depends on a job running exactly once."""

from datetime import UTC, datetime
from typing import Any

from rq import Queue
from rq.exceptions import NoSuchJobError
from rq.job import Job, JobStatus
from rq.serializers import JSONSerializer

from ..storage.connection import connect_single

_SLACK_SECONDS = 4
"""How far past its expected time a job may run before its worker is taken for dead."""


class Queues:
    """Workers take from `background` only while `turns` is empty."""

    def __init__(self, url: str) -> None:
        self.redis = connect_single(url)
        self.turns = Queue("tabletop-turns", self.redis, serializer=JSONSerializer)
        self.background = Queue("tabletop-background", self.redis, serializer=JSONSerializer)

    def add(
        self,
        queue: Queue,
        job_id: str,
        function: str,
        *arguments: Any,
        seconds: float,
        at_front: bool = False,
        deaths: int = 0,
    ) -> None:
        """Queue a job that should take about so many seconds."""
        queue.enqueue_call(
            f"tabletop_workers.{function}",
            arguments,
            job_id=job_id,
            timeout=round(2 * seconds) + 2 * _SLACK_SECONDS,
            result_ttl=0,
            failure_ttl=60,
            at_front=at_front,
            meta={"deaths": deaths},
        )

    def ensure(
        self,
        queue: Queue,
        job_id: str,
        function: str,
        *arguments: Any,
        seconds: float,
        at_front: bool = False,
    ) -> None:
        """Queue the job unless it is waiting or running already.

        RQ's own `unique` would block the id for a year after a failure, and would notice a killed
        worker only after many minutes.
        """
        deaths = 0
        try:
            job = Job.fetch(job_id, self.redis, JSONSerializer)
        except NoSuchJobError:
            pass
        else:
            status = job.get_status(refresh=False)
            if status == JobStatus.QUEUED and self.redis.lpos(queue.key, job_id) is not None:
                return
            if status == JobStatus.STARTED and job.started_at:
                running = datetime.now(UTC) - job.started_at.replace(tzinfo=UTC)
                if running.total_seconds() < seconds + _SLACK_SECONDS:
                    return
            deaths = job.meta.get("deaths", 0) + 1
        self.add(
            queue, job_id, function, *arguments, seconds=seconds, at_front=at_front, deaths=deaths
        )
