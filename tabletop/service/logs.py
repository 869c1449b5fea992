"""Logs of any kind: folded, cached in this process, and changed by comparing the head."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from attrs import frozen
from cachetools import LRUCache

from ..storage import keys
from ..storage.indexes import UNLISTED, Listing
from ..storage.outbox import Message
from ..storage.store import Announcement, Entry, Store, new_entry, version_of
from ..tables.refusals import Refused
from .kinds import Kind

T = TypeVar("T")

CACHE_BYTES = 64_000_000
_MAX_RACES = 200
_SNAPSHOT_EVERY = 1000
_REWEIGH_AT = 4
"""A log is weighed again when it has grown to so many times the length it had."""
_ID = re.compile(r"[a-z0-9_-]{1,64}")


@frozen
class Commit(Generic[T]):
    records: Sequence[bytes]
    """They are stored together or not at all."""
    log: T
    """The log with the records folded in."""
    mover: str = ""
    """Who to count it under, if it is a move."""
    is_preliminary: bool = False
    """Whether the command is to be decided again once this is stored."""


@frozen
class _Cached(Generic[T]):
    log: T
    head: bytes
    version: int
    weight: tuple[int, int]
    weighed_at: int
    listing: Listing | None = None

    @property
    def size(self) -> int:
        then, per_commit = self.weight
        return then + (self.version - self.weighed_at) * per_commit


Cache: TypeAlias = "LRUCache[str, _Cached[Any]]"


def new_cache(most: int = CACHE_BYTES) -> Cache:
    """One for all the kinds of a process. A log that outweighs it has it to itself."""
    return LRUCache(most, lambda held: min(held.size, most))


class Logs(Generic[T]):
    """The logs of one kind. Greenlets share it, so the cache may move on during any call."""

    def __init__(
        self, store: Store, kind: Kind[T], cache: Cache, published: Callable[[Message], None]
    ) -> None:
        self._published = published
        self.kind = kind
        self._store = store
        self._cache = cache
        self._on_its_way: dict[tuple[str, bytes], T] = {}
        """What this process is appending. Its announcement often comes before the answer."""

    def name(self, id: str) -> str:
        return keys.log_name(self.kind.name, id)

    def load(self, id: str) -> T:
        """The log's state as Redis has it now. If there is no such log, the request is refused."""
        return self._load(id).log

    def find(self, id: str) -> T | None:
        """The log's state, or None if there is no such log."""
        try:
            return self.load(id)
        except Refused as refusal:
            if refusal.code == "not-found":
                return None
            raise

    def exists(self, id: str) -> bool:
        return bool(_ID.fullmatch(id) and self._store.head(self.name(id)))

    def recent(self, id: str) -> T:
        """The log as this process last saw it, which saves a read and may be behind."""
        return self._recent(id).log

    def catch_up(self, id: str, announced: Announcement) -> None:
        held = self._cache.get(announced.log)
        if (own := self._on_its_way.get((id, announced.entry.id))) is not None:
            self._keep(id, held, own, announced.entry.id)
        elif held and held.head == announced.previous and announced.entry.record:
            self._extend(id, held, [announced.entry])
        elif not held or held.head != announced.entry.id:
            self._load(id)

    def create(self, id: str, records: Sequence[bytes], log: T) -> bool:
        """Store a new log whole, unless its id is taken."""
        return self._append(id, None, records, log) is not None

    def change(self, id: str, decide: Callable[[T], Commit[T] | None]) -> T:
        """Apply a command once. It is decided again after a lost race.

        When this returns, Redis has the commit.
        """
        # The cached log is usually the head, and the append proves it. Any other answer,
        # a refusal or no change, is given only from a log that was just read.
        held, fresh = self._recent(id), False
        for _ in range(_MAX_RACES):
            try:
                commit = decide(held.log)
                if commit is None and fresh:
                    return held.log
                stored = commit and self._append(id, held, commit.records, commit.log, commit.mover)
                if commit and stored and not commit.is_preliminary:
                    return commit.log
            except Refused:
                if fresh:
                    raise
            held, fresh = self._load(id), True
        raise Refused("too-fast", f"This {self.kind.name} is too busy. Try again.")

    def _append(
        self, id: str, held: _Cached[T] | None, records: Sequence[bytes], log: T, mover: str = ""
    ) -> _Cached[T] | None:
        kind, first = self.kind, held.version + 1 if held else 1
        entries = [new_entry(version, record) for version, record in enumerate(records, first)]
        before = (held.listing or kind.listing(id, held.log)) if held else UNLISTED
        after, topics = kind.listing(id, log), list(kind.topics(held.log if held else None, log))
        head, last = held.head if held else b"", entries[-1].id
        self._on_its_way[id, last] = log
        try:
            is_stored = self._store.append(
                self.name(id), head, entries, before, after, mover, topics
            )
        finally:
            del self._on_its_way[id, last]
        if not is_stored:
            return None
        kept = self._keep(id, held, log, last, after)
        for topic in topics:
            self._published(Message(self.name(id), kept.version, topic))
        return kept

    def _recent(self, id: str) -> _Cached[T]:
        return self._cache.get(self.name(id)) or self._load(id)

    def _load(self, id: str) -> _Cached[T]:
        name = self.name(id)
        if not _ID.fullmatch(id):
            raise self._missing()
        if held := self._cache.get(name) or self._from_snapshot(id):
            tail = self._store.read(name, held.head)
            # The head is gone if the log was pruned, or if a failover lost its end.
            if tail and tail[0].id == held.head:
                return self._extend(id, held, tail[1:]) if tail[1:] else held
            self._cache.pop(name, None)
        if entries := self._store.read(name):
            return self._extend(id, None, entries)
        raise self._missing()

    def _from_snapshot(self, id: str) -> _Cached[T] | None:
        if self.kind.snapshot:
            head, folded = self._store.snapshot(self.name(id))
            with suppress(msgspec.DecodeError):
                log: T = msgspec.json.decode(folded, type=self.kind.snapshot)
                held = _Cached(log, head, version_of(head), self.kind.weigh(log), version_of(head))
                return self._cache.setdefault(self.name(id), held)
        return None

    def _extend(self, id: str, held: _Cached[T] | None, entries: Sequence[Entry]) -> _Cached[T]:
        try:
            records = records_of(self.kind, entries, held.version + 1 if held else 1)
            log = self.kind.fold(id, held.log if held else None, records)
        except Refused:
            self._cache.pop(self.name(id), None)
            raise
        return self._keep(id, held, log, entries[-1].id)

    def _keep(
        self,
        id: str,
        before: _Cached[T] | None,
        log: T,
        head: bytes,
        listing: Listing | None = None,
    ) -> _Cached[T]:
        """Cache the log, unless a longer one was read in the meantime."""
        name, version = self.name(id), version_of(head)
        if before and version < before.weighed_at * _REWEIGH_AT:
            held = _Cached(log, head, version, before.weight, before.weighed_at, listing)
        else:
            held = _Cached(log, head, version, self.kind.weigh(log), version, listing)
        last = before.version if before else 0
        if self.kind.snapshot and version // _SNAPSHOT_EVERY > last // _SNAPSHOT_EVERY:
            self._store.keep_snapshot(name, head, msgspec.json.encode(log))
        rival = self._cache.get(name)
        if rival is None or rival.version <= version:
            self._cache[name] = held
        return held

    def _missing(self) -> Refused:
        return Refused("not-found", f"There is no such {self.kind.name}.")


def records_of(kind: Kind[Any], entries: Sequence[Entry], first: int = 1) -> list[bytes]:
    """The records of entries that must be numbered on from `first` without a gap."""
    for version, entry in enumerate(entries, first):
        if version_of(entry.id) != version:
            raise damaged(kind.name, version)
    return [entry.record for entry in entries]


def damaged(kind: str, version: int) -> Refused:
    return Refused("damaged-log", f"This {kind}'s log is damaged at version {version}.")
