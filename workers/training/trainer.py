"""The process that does a `TrainingRun`. It learns from the workers' games, so no job would do."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import nullcontext, suppress
from pathlib import Path

import click
import msgspec

from tabletop.rules.errors import PluginChanged, PluginError, PluginMissing
from tabletop.service import learning
from tabletop.service.child_process import start_child
from tabletop.service.idle_training import take_seconds
from tabletop.service.pools import open_pool
from tabletop.service.training_runs import TRAINER, TrainingRun
from tabletop.storage.connection import REDIS_ERRORS

from ..context import service

_SILENT_SECONDS = 30
"""How long a trainer may be silent before another takes its place."""
_RESULT_SECONDS = 86_400
_LOWEST_PRIORITY = 19
_PLANNED_SHARE = 0.85
"""The rest of a budget is for starting, and for the last match to end."""


def start(run: str) -> None:
    if service().queues.redis.set(TRAINER, run, ex=_SILENT_SECONDS, nx=True):
        # It ends when its input closes, as it does when this worker ends.
        command = [sys.executable, "-m", __name__]
        trainer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        threading.Thread(target=trainer.wait, daemon=True).start()


def main() -> None:
    start_child("trainer")
    # The matrices are small, and the workers have the other cores. numpy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    redis = service().queues.redis
    try:
        run = msgspec.json.decode(redis.get(TRAINER) or b"", type=TrainingRun)
        if run.until is None:
            os.nice(_LOWEST_PRIORITY)
            if not (budget := take_seconds(service())):
                return
            seconds = _PLANNED_SHARE * budget
        else:
            budget, seconds = 0, max((run.until - service().now()) / 1000, 1)
        threading.Thread(target=_watch, args=(run, budget), daemon=True).start()
        # Without a result, the next poll starts another trainer for the time that is left.
        with suppress(click.Abort):
            redis.set(run.key("result"), _train(run, seconds), ex=_RESULT_SECONDS)
    finally:
        redis.delete(TRAINER)


def _train(run: TrainingRun, seconds: float) -> str:
    from .report import verdict
    from .session import hold_session

    registry, settings = service().registry, service().settings
    folder = Path(settings.plugins_dir) if settings.plugins_dir else None
    # A job is never interrupted, so an idle run plays here, where it can hold up nobody's turn.
    url = settings.queue_url or settings.redis_url if run.until else None
    try:
        game = registry.game(run.setup)
        with open_pool(0, folder, url) as pool:
            store = nullcontext(service())
            hold_session(registry, game, seconds, pool, lambda: store, False, 0, is_idle=not url)
    except (click.ClickException, PluginError, PluginMissing, PluginChanged) as error:
        return f"Training failed. {error}"
    return verdict(learning.record_of(service(), game))


def _watch(run: TrainingRun, budget: int) -> None:
    """Send this process's heartbeats, and have it save and end once unwanted or over its budget."""
    while True:
        with suppress(*REDIS_ERRORS):
            service().queues.redis.expire(TRAINER, _SILENT_SECONDS)
            is_wanted = service().queues.redis.exists(run.key("wanted"))
            if time.process_time() > budget if budget else not is_wanted:
                os.kill(os.getpid(), signal.SIGTERM)
                return
        time.sleep(1)


if __name__ == "__main__":
    main()
