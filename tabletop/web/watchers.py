"""What extensions do alongside a stream."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf
from typing import TypeAlias

from ..service.callers import Caller
from ..service.core import Service
from ..storage.connection import REDIS_ERRORS

logger = logging.getLogger(__name__)

Changed: TypeAlias = set[str] | None
"""The names of the logs that have had commits; None when a stream opens. A table's is its id."""


class Watcher:
    """What an extension does for as long as one stream is open. One that fails is dropped."""

    seconds = inf
    """The longest time between two calls of `tick`."""

    def tick(self, caller: Caller) -> None:
        """Called as the stream opens, and whenever it wakes."""

    def events(self, caller: Caller, changed: set[str] | None) -> Iterable[tuple[str, object]]:
        """For a page, as it opens and when its person's other logs change: names and JSON values.

        `changed` has the names of those logs, or is None at the start. The page's `document` gets
        each value as an event called `tabletop:NAME`.
        """
        return ()

    def close(self) -> None:
        """Called as the stream ends."""


def watchers_for(service: Service, caller: Caller, table: str | None = None) -> list[Watcher]:
    given = {"service": service, "caller": caller, "table": table}
    return list(service.extensions.ask("tabletop_watch", **given))


def with_each(watchers: list[Watcher], work: Callable[[Watcher], object]) -> None:
    for watcher in list(watchers):
        try:
            # The game matters more than whatever goes along with it.
            with suppress(*REDIS_ERRORS):
                work(watcher)
        except Exception:
            logger.exception("A watcher failed")
            watchers.remove(watcher)


def watched_events(
    watchers: list[Watcher], caller: Caller, changed: Changed
) -> list[tuple[str, object]]:
    events: list[tuple[str, object]] = []
    with_each(watchers, lambda watcher: events.extend(watcher.events(caller, changed)))
    return events
