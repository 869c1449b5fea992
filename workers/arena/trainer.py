"""The process that a worker starts when an admin asks the lab for training."""

import os
import signal
import sys
import threading
import time
from contextlib import nullcontext, suppress

import click

from tabletop.lab.experiment import TrainingBegan
from tabletop.rules.errors import PluginChanged, PluginError, PluginMissing
from tabletop.service import learning
from tabletop.service.child_process import start_child
from tabletop.service.lab import running
from tabletop.service.lab.kind import ExperimentKind
from tabletop.storage.connection import REDIS_ERRORS

from ..context import service
from .jobs import TRAINER_SECONDS

_LOOK_SECONDS = 1


def main(id: str) -> None:
    start_child("trainer")
    # The matrices are small, and the workers have the other cores. numpy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        if training := service().logs(ExperimentKind).load(id).training:
            threading.Thread(target=_watch, args=(id, training), daemon=True).start()
            # Without a result, the lab starts another trainer for the time that is left.
            with suppress(click.Abort):
                running.end_training(service(), id, _train(id, training), training.time)
    finally:
        service().queues.redis.delete(running.TRAINER)


def _train(id: str, training: TrainingBegan) -> str:
    from ..training.crews import worker_crew
    from ..training.report import verdict
    from ..training.session import hold_session

    registry, seconds = service().registry, (training.until - service().store.now()) / 1000
    try:
        game = registry.game(
            service().logs(ExperimentKind).load(id).contest.variants[training.variant].setup
        )
        with worker_crew(service().queues) as crew:
            store = nullcontext(service())
            hold_session(registry, game, max(seconds, 1), crew, lambda: store, False, 0)
    except (click.ClickException, PluginError, PluginMissing, PluginChanged) as error:
        return f"Training failed. {error}"
    return verdict(learning.record_of(service(), game))


def _watch(id: str, training: TrainingBegan) -> None:
    """Vouch for this process, and have it save and end if the training is stopped."""
    while True:
        with suppress(*REDIS_ERRORS):
            service().queues.redis.expire(running.TRAINER, TRAINER_SECONDS)
            if service().logs(ExperimentKind).load(id).training != training:
                os.kill(os.getpid(), signal.SIGTERM)
                return
        time.sleep(_LOOK_SECONDS)


if __name__ == "__main__":
    main(sys.argv[1])
