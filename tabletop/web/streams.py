"""Server-sent events, all fed by one Redis subscription a process."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from attrs import Factory, define, frozen
from flask import Response
from gevent.event import Event
from gevent.lock import Semaphore

from ..rules.errors import PluginError
from ..service.core import Service
from ..service.health import read_only_reason
from ..service.people.callers import Caller
from ..service.tables.watching import audience
from ..storage.connection import REDIS_ERRORS, TIMEOUT, StorageError
from ..tables.log import Log
from ..tables.refusals import Refused

logger = logging.getLogger(__name__)

MAX_STREAMS = 5_000
MAX_STREAMS_AN_ADDRESS = 200
_FRESH_SECONDS = 0.25
"""For how long an event may be sent to others too. It tells the time on the clocks."""


@frozen
class Ping:
    """A silent stream is cut by proxies, and only a write shows that its reader has gone."""

    seconds: float
    text: Callable[[Service], bytes]


COMMENT_PING = Ping(15, lambda _: b": ping\n\n")
EVENT_PING = Ping(3, lambda at: f"event: ping\ndata:{read_only_reason(at) or ''}\n\n".encode())
"""For pages, which cannot see a comment, and which take a few seconds' silence for a dead line.

It carries the reason, if there is one, why nobody can move.
"""

Frames: TypeAlias = Callable[[Log, Any], tuple[Hashable, bytes]]
"""Given the log and what the reader holds (None at first): what it will hold, and the events."""


@define
class _Followed:
    """A table that has streams, and the events that were made for them of its latest log."""

    bells: set[Event] = Factory(set)
    making: Semaphore = Factory(Semaphore)
    log: Log | None = None
    made_at: float = 0
    made: dict[Hashable, tuple[Hashable, bytes]] = Factory(dict)

    def once(self, log: Log, key: Hashable, frames: Frames, sent: Any) -> tuple[Hashable, bytes]:
        with self.making:
            if log is not self.log or time.monotonic() - self.made_at > _FRESH_SECONDS:
                self.log, self.made_at, self.made = log, time.monotonic(), {}
            if (made := self.made.get((key, sent))) is None:
                made = self.made[key, sent] = frames(log, sent)
            return made


def sse(event: str, version: int, json: bytes) -> bytes:
    return b"event: %b\nid: %d\ndata: %b\n\n" % (event.encode(), version, json)


class Streams:
    """When the subscription breaks every stream ends, and its reader reconnects and catches up."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._tables: dict[str, _Followed] = {}
        self._addresses: Counter[str | None] = Counter()
        self._listener: threading.Thread | None = None
        self._subscribed = Event()
        self._generation = 0
        self._closed = False
        self.count = 0

    def open(
        self, id: str, caller: Caller, frames: Frames, form: Hashable, ping: Ping = COMMENT_PING
    ) -> Response:
        """Streams of one `form` share their events, where their callers see the same."""
        self._require_room(caller)
        bell, followed = Event(), self._tables.setdefault(id, _Followed())
        followed.bells.add(bell)
        self._addresses[caller.household] += 1
        self.count += 1
        try:
            self._require_subscription()
            generation, log = self._generation, self._service.tables.load(id)
            first = frames(log, None)
        except BaseException:
            self._release(id, caller, bell)
            raise

        def follow(version: int, sent: Hashable, events: bytes) -> Iterator[bytes]:
            yield events
            with suppress(Refused, PluginError, *REDIS_ERRORS):
                while generation == self._generation and not self._closed:
                    if not bell.wait(ping.seconds):
                        yield ping.text(self._service)
                        continue
                    bell.clear()
                    if generation == self._generation:
                        log = self._service.tables.recent(id)
                        if log.table.version != version:
                            key, version = (form, audience(caller, log)), log.table.version
                            sent, events = followed.once(log, key, frames, sent)
                            yield events

        response = Response(
            follow(log.table.version, *first),
            mimetype="text/event-stream",
            headers={"X-Accel-Buffering": "no"},
        )
        response.call_on_close(lambda: self._release(id, caller, bell))
        return response

    def close(self) -> None:
        self._closed = True
        self._end_all()

    def _require_room(self, caller: Caller) -> None:
        if self.count >= MAX_STREAMS or self._closed:
            raise Refused("unavailable", "This server has no room for another stream.")
        crowded = self._addresses[caller.household] >= MAX_STREAMS_AN_ADDRESS
        if crowded and self._service.settings.rate_limits:
            raise Refused("too-fast", "Too many streams are open from your address.")

    def _require_subscription(self) -> None:
        if self._listener is None:
            self._listener = threading.Thread(target=self._listen, daemon=True)
            self._listener.start()
        if not self._subscribed.is_set():
            self._service.store.redis.time()
        if not self._subscribed.wait(TIMEOUT):
            raise Refused("unavailable", "The server cannot reach its store just now.")

    def _release(self, id: str, caller: Caller, bell: Event) -> None:
        self._tables[id].bells.discard(bell)
        if not self._tables[id].bells:
            del self._tables[id]
        self._addresses[caller.household] -= 1
        if not self._addresses[caller.household]:
            del self._addresses[caller.household]
        self.count -= 1

    def _listen(self) -> None:
        while not self._closed:
            try:
                self._relay()
            except Exception as error:
                is_outage = isinstance(error, (*REDIS_ERRORS, StorageError))
                if self._subscribed.is_set() or not is_outage:
                    logger.warning("Lost the subscription to commits: %r", error)
            self._subscribed.clear()
            self._end_all()
            time.sleep(0.2)

    def _relay(self) -> None:
        for announced in self._service.store.announcements():
            if announced is None:
                if self._subscribed.is_set():
                    self._end_all()
                self._subscribed.set()
            elif announced.log in self._tables:
                with suppress(Refused):
                    self._service.tables.catch_up(announced.log, announced)
                followed = self._tables.get(announced.log)
                for bell in tuple(followed.bells) if followed else ():
                    bell.set()

    def _end_all(self) -> None:
        self._generation += 1
        for bell in [bell for each in self._tables.values() for bell in each.bells]:
            bell.set()
