"""The one path by which a table changes: load, decide, append, then wake the bots."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from ..rules.errors import PluginError
from ..rules.registry import Registry
from ..rules.values import Viewer
from ..storage import heartbeat
from ..storage.connection import REDIS_ERRORS
from ..storage.store import Store
from ..tables.commits import Change, Receipt, encode, record_of
from ..tables.log import Log, Step
from ..tables.referee import call_time, within_length
from ..tables.refusals import Refused
from .logs import Logs
from .people.rates import Rates
from .queues import Queues
from .settings import Settings

logger = logging.getLogger(__name__)

Decide: TypeAlias = Callable[[Log, int], Change | None]
"""A command: given the log and the time, its change. It may be asked again after a lost race."""

_MAX_RACES = 200


class Service:
    def __init__(self, settings: Settings, registry: Registry | None = None) -> None:
        self.settings = settings
        plugins_dir = Path(settings.plugins_dir) if settings.plugins_dir else None
        self.registry = registry or Registry.load(plugins_dir)
        self.store = Store(settings.redis_url)
        self.logs = Logs(self.store, self.registry)
        self.queues = Queues(settings.queue_url or settings.redis_url)
        self.rates = Rates(self.queues.redis, settings.rate_limits)

    def execute(
        self, id: str, decide: Decide, receipt: Receipt | None = None, wake: bool = True
    ) -> Log:
        """Apply a command once. When this returns, Redis has the commit."""
        # The cached log is usually the head, and the append proves it. Any other answer,
        # a refusal or a recognised retry, is given only from a log that was just read.
        log, fresh = self.logs.recent(id), False
        for _ in range(_MAX_RACES):
            now = max(self.store.now(), log.table.time)
            try:
                retry = is_retry(log, receipt)
                if retry or not self._keep_time(log, now):
                    change = None if retry else decide(log, now)
                    if change is None and fresh:
                        return log
                    if change and self._append(log, change, now, receipt, wake):
                        return log
            except Refused:
                if fresh:
                    raise
            log, fresh = self.logs.load(id), True
        raise Refused("too-fast", "This table is too busy. Try again.")

    def wake_bots(self, log: Log, only_new: bool = True) -> None:
        """Queue a job for each bot whose question has just opened, or that has lost its job."""
        table, queues = log.table, self.queues
        try:
            for seat in table.bots_to_act:
                version = table.questions[seat].version
                if version == table.version or not only_new:
                    (queues.add if only_new else queues.ensure)(
                        queues.turns,
                        f"turn-{log.id}-{seat}-{version}",
                        "turns.play_turn",
                        *(log.id, seat, version),
                        seconds=self.settings.think_seconds,
                    )
        except REDIS_ERRORS as error:
            # The commit is safe and the table is in the due set, so the sweeper will try again.
            logger.warning("Could not queue a bot's turn: %s", error)

    def _keep_time(self, log: Log, now: int) -> bool:
        """Credit downtime or call time before anything else; true if that was needed."""
        table = log.table
        if not table.clocks_are_running:
            return False
        long_enough = now - table.clocks_at > heartbeat.GAP
        outages = heartbeat.outages(self.store, table.clocks_at, now) if long_enough else ()
        if log.table is not table:
            return True
        if called := call_time(table, now, outages):
            self._append(log, called, now, None, wake=True)
        return called is not None

    def _append(
        self, log: Log, change: Change, now: int, receipt: Receipt | None, wake: bool
    ) -> bool:
        step = prepare_step(log, change, max(now, log.table.time), receipt)
        if not self.logs.append(log, step):
            return False
        if wake and log.table.version == step.table.version:
            self.wake_bots(log)
        return True


def is_retry(log: Log, receipt: Receipt | None) -> bool:
    if receipt is None or receipt.id not in log.receipts:
        return False
    if log.receipts[receipt.id] != receipt.digest:
        raise Refused("key-reused", "That Idempotency-Key was used for a different request.")
    return True


def prepare_step(log: Log, change: Change, now: int, receipt: Receipt | None = None) -> Step:
    """Fold the change and try showing it: a commit that a plugin chokes on must not be stored."""
    game = log.game
    step = log.step(record_of(within_length(log.table, change), game, now, receipt))
    if step.table.moment is not log.table.moment or step.table.version == 1:
        position = step.table.moment.position
        viewers = [Viewer(seat) for seat in range(game.seats) if game.secrets]
        for viewer in (*viewers, Viewer(revealed=step.table.status == "finished")):
            shown = position.view(viewer), position.notes(viewer)
            game.describe(step.change.played, viewer)
            try:
                encode(shown)
            except TypeError as error:
                raise PluginError(game.ruleset.id, "its view is not JSON") from error
    return step
