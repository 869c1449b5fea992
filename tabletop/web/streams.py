"""Server-sent events, all fed by one Redis subscription a process."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from weakref import WeakValueDictionary

from attrs import Factory, define, evolve
from flask import Response
from gevent.event import Event

from ..rules.errors import PluginError
from ..service import access
from ..service.callers import Caller
from ..service.core import Service
from ..service.health import read_only_reason
from ..service.tables.watching import audience
from ..storage import keys
from ..storage.connection import REDIS_ERRORS, TIMEOUT, StorageError
from ..storage.store import Announcement
from ..tables.commits import encode
from ..tables.refusals import Refused
from .sharing import Frames, SharedEvents
from .watchers import Changed, Watcher, watched_events, watchers_for, with_each

logger = logging.getLogger(__name__)

MAX_STREAMS = 5_000
MAX_STREAMS_AN_ADDRESS = 200
_AUDIENCE = "@"
"""Before a person's id, it stands for every log that concerns them."""
PING_SECONDS, PAGE_PING_SECONDS = 15, 3
"""A silent stream is cut by proxies, and only a write shows that its reader has gone."""


@define(eq=False)
class _Reader:
    caller: Caller
    events: Callable[[Changed], bytes]
    log: str
    """The one that it follows besides the caller's own tables, if any."""
    table: str | None
    channels: list[str]
    wakeup: Event = Factory(Event)
    changed: set[str] = Factory(set)
    watchers: list[Watcher] = Factory(list)
    is_member: bool = False
    """Whether they have been let in since the server was last seen to be open."""


def sse(event: str, version: int, json: bytes) -> bytes:
    return b"event: %b\nid: %d\ndata: %b\n\n" % (event.encode(), version, json)


def _from_watchers(reader: _Reader, changed: Changed) -> bytes:
    caller = reader.caller
    events = watched_events(reader.watchers, caller, changed) if caller.is_page else ()
    return sse("watched", 0, encode(events)) if events else b""


class Streams:
    """When the subscription breaks every stream ends, and its reader reconnects and catches up."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._readers: dict[str, set[_Reader]] = {}
        self._shared: WeakValueDictionary[str, SharedEvents] = WeakValueDictionary()
        self._addresses: Counter[str | None] = Counter()
        self._listener: threading.Thread | None = None
        self._subscribed = Event()
        self._generation = 0
        self._closed = False
        self.count = 0

    def open(self, id: str, caller: Caller, frames: Frames, form: Hashable) -> Response:
        """A table's stream. Those of one `form` share events, where their callers see the same."""
        tables, shared = self._service.tables, self._shared.setdefault(id, SharedEvents())
        version, sent = 0, None

        def events(changed: Changed) -> bytes:
            nonlocal version, sent
            log, out = tables.load(id) if changed is None else tables.recent(id), b""
            if changed is None:
                sent, out = frames(log, None)
            elif log.table.version != version:
                sent, out = shared.once(log, (form, audience(caller, log)), frames, sent)
            version = log.table.version
            return out

        return self.follow(caller, events, id, is_table=True)

    def follow(
        self,
        caller: Caller,
        events: Callable[[Changed], bytes],
        log: str = "",
        is_table: bool = False,
    ) -> Response:
        """Every stream hears of its caller's person, and so ends when they lose their way in."""
        self._require_room(caller)
        own = caller.person_id or caller.sponsor
        channels = [each for each in (log, own and _AUDIENCE + own) if each]
        reader = _Reader(caller, events, log, log if is_table else None, channels)
        for channel in channels:
            self._readers.setdefault(channel, set()).add(reader)
        self._addresses[caller.household] += 1
        self.count += 1
        try:
            self._require_subscription()
            generation = self._generation
            reader.watchers = watchers_for(self._service, caller, reader.table)
            with_each(reader.watchers, lambda watcher: watcher.tick(caller))
            first = events(None) + _from_watchers(reader, None)
        except BaseException:
            self._release(reader)
            raise
        response = Response(
            self._follow(reader, generation, first or self._ping(caller)),
            mimetype="text/event-stream",
            headers={"X-Accel-Buffering": "no"},
        )
        response.call_on_close(lambda: self._release(reader))
        return response

    def close(self) -> None:
        self._closed = True
        self._end_all()

    def _follow(self, reader: _Reader, generation: int, first: bytes) -> Iterator[bytes]:
        yield first
        seconds = PAGE_PING_SECONDS if reader.caller.is_page else PING_SECONDS
        with suppress(Refused, PluginError, *REDIS_ERRORS):
            while generation == self._generation and not self._closed:
                waits = (watcher.seconds for watcher in reader.watchers)
                has_changed = reader.wakeup.wait(min([seconds, *waits]))
                self._follow_privacy(reader)
                if not has_changed:
                    yield self._ping(reader.caller)
                elif generation == self._generation and (out := self._events(reader)):
                    yield out
                with_each(reader.watchers, lambda watcher: watcher.tick(reader.caller))

    def _ping(self, caller: Caller) -> bytes:
        """A page cannot see a comment. Its event carries any reason why nobody can move."""
        if caller.is_page:
            return f"event: ping\ndata:{read_only_reason(self._service) or ''}\n\n".encode()
        return b": ping\n\n"

    def _admit(self, reader: _Reader) -> Caller:
        return access.admit(self._service, evolve(reader.caller, person=None), reader.table)

    def _follow_privacy(self, reader: _Reader) -> None:
        """A server may turn private under a stranger's open stream."""
        is_private = self._service.private
        has_turned = is_private and not reader.is_member
        if has_turned and self._admit(reader).sponsor != reader.caller.sponsor:
            raise Refused("not-now", "The stream must open again, to follow its sponsor.")
        reader.is_member = is_private

    def _events(self, reader: _Reader) -> bytes:
        reader.wakeup.clear()
        changed, reader.changed = reader.changed, set()
        caller, log = reader.caller, reader.log
        # Any log but a table's that names them in its audience may have changed who they are.
        if own := {x for x in changed if x != log and keys.kind_and_id(x)[0] != keys.TABLE}:
            reader.caller = self._admit(reader)
            if reader.caller.person_id != caller.person_id:
                raise Refused("unknown-token", "This device has been removed.")
        out = reader.events(changed - own) if changed - own else b""
        return out + _from_watchers(reader, others) if (others := changed - {log}) else out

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

    def _release(self, reader: _Reader) -> None:
        caller = reader.caller
        for channel in reader.channels:
            self._readers[channel].discard(reader)
            if not self._readers[channel]:
                del self._readers[channel]
        self._addresses[caller.household] -= 1
        if not self._addresses[caller.household]:
            del self._addresses[caller.household]
        self.count -= 1
        with_each(reader.watchers, lambda watcher: watcher.close())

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
            elif self._readers:
                self._wake_readers(announced)

    def _wake_readers(self, announced: Announcement) -> None:
        name = announced.log
        if name in self._readers and keys.kind_and_id(name)[0] == keys.TABLE:
            with suppress(Refused):
                self._service.tables.catch_up(name, announced)
        for log in (name, *(_AUDIENCE + person for person in announced.audience)):
            for reader in tuple(self._readers.get(log, ())):
                reader.changed.add(name)
                reader.wakeup.set()

    def _end_all(self) -> None:
        self._generation += 1
        for reader in [reader for readers in self._readers.values() for reader in readers]:
            reader.wakeup.set()
