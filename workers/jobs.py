"""The job that runs any extension's."""

from typing import Any

from .context import service


def run(name: str, *arguments: Any) -> None:
    """The job of an extension that is left out is dropped. Its reaction queues it again."""
    if job := service().extensions.jobs.get(name):
        job.run(service(), *arguments)
