"""Training that a server does on request, on its workers, one run at a time."""

from typing import Any

import msgspec
from attrs import frozen

from ..rules.registry import Setup
from .core import Service

TRAINER = "tabletop:trainer"
"""The one process that trains keeps this key alive, with its run in it."""
_WANTED_SECONDS = 60
_LATE = 120_000


@frozen
class TrainingRun:
    """`tabletop train` for these rules, until a time on the service's clock. Give it a new id."""

    id: str
    setup: Setup
    until: int | None
    """With None it needs no polling, and uses only idle time, within `--learn-seconds`."""

    @staticmethod
    def is_any_running(service: Service) -> bool:
        return bool(service.queues.redis.exists(TRAINER))

    def poll(self, service: Service) -> str | None:
        """Start or resume it; once it is over, say how it went. Unpolled for a minute, it stops."""
        queues = service.queues
        result: Any = queues.redis.get(self.key("result"))
        if result:
            return str(result.decode())
        queues.redis.set(self.key("wanted"), 1, ex=_WANTED_SECONDS)
        if not self.is_any_running(service):
            if self.until and service.now() > self.until + _LATE:
                return "Training was cut short. See the workers' logs."
            self.queue(service)
        return None

    def queue(self, service: Service) -> None:
        """Have a worker start it, unless another run is under way by then."""
        queues, asked = service.queues, (msgspec.json.encode(self).decode(),)
        queues.ensure(f"trainer-{self.id}", "training.trainer.start", asked, 1, queues.background)

    def stop(self, service: Service) -> None:
        """The trainer saves what it has learnt, and ends."""
        service.queues.redis.delete(self.key("wanted"))

    def key(self, part: str) -> str:
        return f"{TRAINER}:{self.id}:{part}"
