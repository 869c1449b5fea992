"""The RQ jobs of the arena and the lab."""

import logging
import subprocess
import sys
import threading

import msgspec

from tabletop.lab.bouts import Bout
from tabletop.rules.errors import PluginChanged, PluginError, PluginMissing
from tabletop.service import learning
from tabletop.service.lab import running
from tabletop.service.lab.kind import ExperimentKind

from ..context import service
from ..shelves import RedisShelf
from .bout import advance

_KEEP_SECONDS = 120
TRAINER_SECONDS = 30
"""How long a trainer may be silent before another takes its place."""

logger = logging.getLogger(__name__)


def play_slice(result_key: str, bout: str) -> None:
    found = _advance(msgspec.json.decode(bout, type=Bout))
    service().queues.redis.set(result_key, msgspec.json.encode(found), ex=_KEEP_SECONDS)


def play_for_lab(id: str, index: int, actions: int) -> None:
    """Play on a game that has had so many actions, and queue what comes next."""
    experiment = service().logs(ExperimentKind).load(id)
    if not experiment.is_running or index in experiment.played:
        return
    bout = running.bout_in_play(service(), id, experiment, index)
    if bout.actions != actions:
        return
    found = _advance(bout, shelves=True)
    if isinstance(found, str):
        running.stop(service(), id, found)
    else:
        running.queue_games(service(), id, running.keep_bout(service(), id, index, found))


def start_trainer(id: str) -> None:
    """Training needs one process that lasts, to learn from the workers' games. No job can."""
    if service().queues.redis.set(running.TRAINER, id, ex=TRAINER_SECONDS, nx=True):
        # It ends when its input closes, as it does when this worker ends.
        command = [sys.executable, "-m", f"{__package__}.trainer", id]
        trainer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        threading.Thread(target=trainer.wait, daemon=True).start()


def _advance(bout: Bout, shelves: bool = False) -> Bout | str:
    """The bout a little further on, or the reason why trying again would not help."""
    registry, shelf = service().registry, RedisShelf(service().queues.redis)
    try:
        if shelves and any(bout.learnt) and not bout.actions:
            shelf.put(learning.weights_of(service(), registry.game(bout.setup)) or b"")
        return advance(bout, registry, running.SLICE_SECONDS, shelf)
    except (PluginError, PluginMissing, PluginChanged) as error:
        logger.exception("An arena game failed")
        return str(error)
