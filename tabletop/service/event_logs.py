"""Logs whose every commit is a time and some events: all kinds but tables."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import msgspec

from ..rules.events import EventTypes, StoredEvent
from ..rules.values import Event
from ..storage import keys
from ..storage.indexes import UNLISTED, Listing, member_name, member_of
from ..storage.store import version_of
from ..tables.commits import encode
from ..tables.refusals import Refused
from .kinds import Kind, Outline
from .logs import Commit, Logs
from .tables.kind import let_others_run

T = TypeVar("T")
S = TypeVar("S")

_RECORDS_AT_A_TIME = 1000


class _Commit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    time: int
    events: tuple[StoredEvent, ...]


_decode = msgspec.json.Decoder(_Commit).decode


class LogKind(Kind[T]):
    """A kind of log that a plugin stores under a lasting `name`. Backups include its logs.

    `T` is the type of one log's state, which must be immutable.
    """

    events: ClassVar[tuple[type, ...]]
    """The `@event` classes that it may hold."""

    @cached_property
    def _types(self) -> EventTypes:
        return EventTypes({"": self.events})

    @abstractmethod
    def after(self, id: str, before: T | None, events: Iterable[tuple[Any, int]]) -> T:
        """The log's state after these `events`. For a new log, `before` is None.

        Each is an event and the time at which it was stored, in milliseconds since 1970.
        """

    def listing(self, id: str, log: T) -> Listing:
        return UNLISTED

    def listed(
        self,
        id: str,
        since: int,
        indexes: Iterable[str],
        summary: object = None,
        audience: Iterable[str] = (),
    ) -> Listing:
        """For `listing`: in those indexes by the time `since`, with what a list shows of it."""
        member = member_of(keys.log_name(self.name, id), since)
        stored = b"" if summary is None else encode(summary)
        return Listing(member, frozenset(indexes), summary=stored, audience=frozenset(audience))

    def awaited(self, log: T) -> Iterable[str]:
        """The topics whose reactions still have work to do. `verify` looks for their messages."""
        return ()

    def outline(self, id: str, records: Sequence[bytes]) -> Outline:
        log = self.fold(id, None, records)
        return Outline(self.listing(id, log), tuple(self.awaited(log)))

    def fold(self, id: str, before: T | None, records: Sequence[bytes]) -> T:
        try:
            return self.after(id, before, self._read(records))
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise Refused("damaged-log", f"This {self.name} log is damaged.") from error

    def record(self, events: Iterable[Event], time: int) -> bytes:
        return encode(_Commit(time, tuple(map(self._types.dump, events))))

    def _read(self, records: Sequence[bytes]) -> Iterator[tuple[Any, int]]:
        for count, record in enumerate(map(_decode, records), 1):
            yield from ((self._types.load(each), record.time) for each in record.events)
            if count % _RECORDS_AT_A_TIME == 0:
                let_others_run()


class EventLogs(Logs[T]):
    kind: LogKind[T]

    def begin(self, id: str, *events: Event) -> T:
        """A new log of these events or, if the id is taken, the log that has it."""
        records = [self.kind.record(events, self._store.now())]
        log = self.kind.fold(id, None, records)
        return log if self.create(id, records, log) else self.load(id)

    def do(self, id: str, command: Callable[[T], Sequence[Event]]) -> T:
        """Append the events that `command` gives for the log. It is rerun after a lost race."""

        def decide(log: T) -> Commit[T] | None:
            if not (events := command(log)):
                return None
            records = [self.kind.record(events, self._store.now())]
            return Commit(records, self.kind.fold(id, log, records))

        return self.change(id, decide)

    def page(
        self, indexes: Iterable[str], summary: type[S], count: int, cursor: str | None = None
    ) -> tuple[list[S], str | None]:
        """The summaries of the newest logs in any of the indexes, and the next page's cursor."""
        pages = (self._store.page(index, cursor, count + 1) for index in indexes)
        members = sorted({member for page in pages for member in page}, reverse=True)
        stored = self._store.summaries([member_name(member) for member in members[:count]])
        found = [msgspec.json.decode(each, type=summary) for _, each in stored if each]
        return found, members[count - 1] if len(members) > count else None

    def erase(self, id: str, mark: Callable[[T], tuple[Event, int] | None]) -> None:
        """Leave nothing of a log but one event and its time, which must not change its listing."""
        head = self._store.head(name := self.name(id))
        if version_of(head) > 1 and (left := mark(self.load(id))):
            self._store.erase(name, head, self.kind.record(left[:1], left[1]))
