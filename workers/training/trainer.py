"""The process that does a `Training`. It learns from the workers' games, so no job would do."""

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
from tabletop.service.pools import Pool
from tabletop.service.training import IDLE_SECONDS_SPENT, TRAINER, Training, idle_seconds_left
from tabletop.storage.connection import REDIS_ERRORS

from ..context import service

_SILENT_SECONDS = 30
"""How long a trainer may be silent before another takes its place."""
_DAY_SECONDS = 86_400
_LOWEST_PRIORITY, _IDLE_RUN_SECONDS = 19, 300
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
        run = msgspec.json.decode(redis.get(TRAINER) or b"", type=Training)
        if run.until is None:
            os.nice(_LOWEST_PRIORITY)
            if not (budget := _take_idle_seconds()):
                return
            seconds = _PLANNED_SHARE * budget
        else:
            budget, seconds = 0, max((run.until - service().now()) / 1000, 1)
        threading.Thread(target=_watch, args=(run, budget), daemon=True).start()
        # Without a result, the next poll starts another trainer for the time that is left.
        with suppress(click.Abort):
            redis.set(run.key("result"), _train(run, seconds), ex=_DAY_SECONDS)
    finally:
        redis.delete(TRAINER)


def _take_idle_seconds() -> int:
    """The CPU time for one run, charged in advance."""
    seconds = min(idle_seconds_left(service()), _IDLE_RUN_SECONDS)
    with service().queues.redis.pipeline() as pipeline:
        pipeline.set(IDLE_SECONDS_SPENT, 0, ex=_DAY_SECONDS, nx=True)
        pipeline.incrby(IDLE_SECONDS_SPENT, seconds)
        pipeline.execute()
    return seconds


def _train(run: Training, seconds: float) -> str:
    from .report import verdict
    from .session import run_and_save

    registry, settings = service().registry, service().settings
    folder = Path(settings.plugins_dir) if settings.plugins_dir else None
    # A job is never interrupted, so an idle run plays here, where it can hold up nobody's turn.
    url = settings.queue_url or settings.redis_url if run.until else None
    try:
        game = registry.game(run.setup)
        with Pool.open(0, folder, url) as pool:
            store = nullcontext(service())
            run_and_save(registry, game, seconds, pool, lambda: store, False, 0, is_idle=not url)
    except (click.ClickException, PluginError, PluginMissing, PluginChanged) as error:
        return f"Training failed. {error}"
    return verdict(learning.record_of(service(), game))


def _watch(run: Training, budget: int) -> None:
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
