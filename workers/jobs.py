"""The jobs that run any extension's job, and any command's task."""

from typing import Any

from tabletop.service.pools import run_encoded

from .context import service

_RESULT_SECONDS = 120


def run(name: str, *arguments: Any) -> None:
    """The job of an extension that is left out is dropped. Its reaction queues it again."""
    if job := service().extensions.jobs.get(name):
        job.run(service(), *arguments)


def run_task(result_key: str, cls: str, task: str) -> None:
    queues = service().queues
    result = run_encoded(cls, task, service().registry, queues.weights)
    queues.redis.set(result_key, result, ex=_RESULT_SECONDS)
