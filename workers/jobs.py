"""The jobs that run any extension's job, and any command's task."""

from typing import Any

from tabletop.service.pools import run_queued_task

from .context import service


def run(name: str, *arguments: Any) -> None:
    """The job of an extension that is left out is dropped. Its reaction queues it again."""
    if job := service().extensions.jobs.get(name):
        job.run(service(), *arguments)


def run_task(id: str, cls: str) -> None:
    run_queued_task(service().queues, service().registry, id, cls)
