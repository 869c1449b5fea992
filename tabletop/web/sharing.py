"""Making a table's events once for all the streams that are to be sent the same."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

from attrs import Factory, define
from gevent.lock import Semaphore

from ..rules.game import Game
from ..tables.log import Log

_FRESH_SECONDS = 0.25
"""For how long an event may be sent to others too. It tells the time on the clocks."""

Frames: TypeAlias = Callable[[Log, Any], tuple[Hashable, bytes]]
"""Given the log and what the reader holds (None at first): what it will hold, and the events."""


@define
class SharedEvents:
    """Those that were made of one table's latest log."""

    making: Semaphore = Factory(Semaphore)
    shown: tuple[Game, int] | None = None
    """The rules and the version. The writer and the listener may each have folded that commit."""
    made_at: float = 0
    made: dict[Hashable, tuple[Hashable, bytes]] = Factory(dict)

    def once(self, log: Log, key: Hashable, frames: Frames, sent: Any) -> tuple[Hashable, bytes]:
        with self.making:
            shown = log.game, log.table.version
            if shown != self.shown or time.monotonic() - self.made_at > _FRESH_SECONDS:
                self.shown, self.made_at, self.made = shown, time.monotonic(), {}
            if (made := self.made.get((key, sent))) is None:
                made = self.made[key, sent] = frames(log, sent)
            return made
