"""Logs whose every commit is a time and some events: all kinds but tables."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec

from ..rules.events import EventTypes, StoredEvent
from ..rules.values import Event
from ..storage.store import Store
from ..tables.commits import encode
from ..tables.refusals import Refused
from .kinds import Kind
from .logs import Cache, Commit, Logs
from .tables.kind import let_others_run

T = TypeVar("T")

_RECORDS_AT_A_TIME = 1000


class _Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    time: int
    events: tuple[StoredEvent, ...]


_decode = msgspec.json.Decoder(_Record).decode


class Timed(NamedTuple):
    event: Any
    time: int


class EventKind(Kind[T]):
    events: ClassVar[EventTypes]

    @abstractmethod
    def after(self, id: str, before: T | None, events: Iterable[Timed]) -> T:
        """The fold itself."""

    def fold(self, id: str, before: T | None, records: Sequence[bytes]) -> T:
        try:
            return self.after(id, before, self._read(records))
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise Refused("damaged-log", f"This {self.name} log is damaged.") from error

    def record(self, events: Iterable[Event], time: int) -> bytes:
        return encode(_Record(time, tuple(map(self.events.dump, events))))

    def _read(self, records: Sequence[bytes]) -> Iterator[Timed]:
        for count, record in enumerate(map(_decode, records), 1):
            yield from (Timed(self.events.load(each), record.time) for each in record.events)
            if count % _RECORDS_AT_A_TIME == 0:
                let_others_run()


class EventLogs(Logs[T]):
    kind: EventKind[T]

    def __init__(self, store: Store, kind: EventKind[T], cache: Cache) -> None:
        super().__init__(store, kind, cache)

    def begin(self, id: str, *events: Event) -> T:
        """A new log of these events or, if the id is taken, the log that has it."""
        records = [self.kind.record(events, self._store.now())]
        log = self.kind.fold(id, None, records)
        return log if self.create(id, records, log) else self.load(id)

    def do(self, id: str, command: Callable[[T], Sequence[Event]]) -> T:
        """Apply a command once. With no events it writes nothing."""

        def decide(log: T) -> Commit[T] | None:
            if not (events := command(log)):
                return None
            records = [self.kind.record(events, self._store.now())]
            return Commit(records, self.kind.fold(id, log, records))

        return self.change(id, decide)
