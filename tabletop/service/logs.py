"""Folded logs, cached in this process and kept up with by reading only their tails."""

import logging
import re
import time
from collections.abc import Sequence

from attrs import define
from cachetools import LRUCache

from ..rules.errors import PluginError, PluginMissing
from ..rules.events import NewerEvent
from ..rules.registry import Registry
from ..storage.indexes import Listing
from ..storage.store import Entry, Notice, Store, new_entry
from ..tables.commits import Record, decode_record, encode
from ..tables.log import Log, Step
from ..tables.refusals import Refused

logger = logging.getLogger(__name__)

CACHED_COMMITS = 40_000
_FOLDS_AT_A_TIME = 500
_TABLE_ID = re.compile(r"[a-z0-9-]{1,64}")
_UNREADABLE = (AssertionError, LookupError, TypeError, ValueError)


@define
class _Held:
    log: Log
    head: bytes


class Logs:
    """Web processes share it among greenlets, so a log may grow during any call to Redis."""

    def __init__(self, store: Store, registry: Registry) -> None:
        self._store = store
        self._registry = registry
        self._held: LRUCache[str, _Held] = LRUCache(CACHED_COMMITS, lambda h: len(h.log.tables))

    def load(self, id: str) -> Log:
        """The log as Redis has it now."""
        held = self._held.get(id)
        if held:
            head = held.head
            tail = self._store.read(id, head)
            # The head is gone if the table was pruned, or if a failover lost the end of its log.
            if tail and tail[0].id == head:
                return self._extend(id, held, tail[1:])
            self._held.pop(id, None)
        return self._extend(id, None, self._read_whole(id))

    def recent(self, id: str) -> Log:
        """The log as this process last saw it, which saves a read and may be behind."""
        held = self._held.get(id)
        return held.log if held else self.load(id)

    def outline(self, id: str) -> Log:
        """The log less its game, for when its plugin is missing or failing."""
        return outline_of(id, self._read_whole(id))

    def hear(self, notice: Notice) -> None:
        """Take in a commit that was announced."""
        held = self._held.get(notice.table)
        if held and held.head == notice.previous:
            self._extend(notice.table, held, [notice.entry])
        elif not held or held.head != notice.entry.id:
            self.load(notice.table)

    def append(self, log: Log, step: Step) -> bool:
        """Store the step, unless another commit got there first."""
        held = self._held.get(log.id)
        if not held or held.log is not log or step.table.version != len(log.tables):
            return False
        head, entry = held.head, new_entry(step.table.version, encode(step.record))
        before, after = Listing.of(log.id, log.table), Listing.of(log.id, step.table)
        if not self._store.append(log.id, head, [entry], before, after, _mover(step)):
            return False
        if held.head == head:
            log.append(step)
            held.head = entry.id
            self._keep(held)
        return True

    def create(self, log: Log, records: Sequence[Record]) -> bool:
        """Store a new log whole, unless its id is taken."""
        entries = [new_entry(version, encode(r)) for version, r in enumerate(records, 1)]
        before, after = Listing.of(log.id, log.tables[0]), Listing.of(log.id, log.table)
        if not self._store.append(log.id, b"", entries, before, after):
            return False
        self._held[log.id] = _Held(log, entries[-1].id)
        return True

    def _read_whole(self, id: str) -> list[Entry]:
        entries = self._store.read(id) if _TABLE_ID.fullmatch(id) else []
        if not entries:
            raise Refused("not-found", "There is no such table.")
        return entries

    def _extend(self, id: str, held: _Held | None, entries: Sequence[Entry]) -> Log:
        try:
            if held is None:
                first = decode_record(entries[0].record)
                held = _Held(Log.begin(id, first, self._registry.game), b"")
            log = held.log
            for entry in entries:
                version = int(entry.id.partition(b"-")[0])
                if version > len(log.tables):
                    raise ValueError(f"version {len(log.tables)} is missing")
                if version == len(log.tables):
                    log.append(log.step(decode_record(entry.record)))
                    held.head = entry.id
                    if version % _FOLDS_AT_A_TIME == 0 and len(entries) > _FOLDS_AT_A_TIME:
                        let_others_run()
        except (PluginMissing, PluginError, *_UNREADABLE) as error:
            self._held.pop(id, None)
            raise _refusal(id, len(held.log.tables) if held else 1, error) from error
        return self._keep(held)

    def _keep(self, held: _Held) -> Log:
        """Cache the log at its new size, unless a longer copy was read in the meantime."""
        rival = self._held.get(held.log.id)
        if rival and rival is not held and len(rival.log.tables) >= len(held.log.tables):
            return rival.log
        self._held[held.log.id] = held
        return held.log


def outline_of(id: str, entries: Sequence[Entry]) -> Log:
    try:
        return Log.outline(id, [decode_record(entry.record) for entry in entries])
    except (PluginMissing, *_UNREADABLE) as error:
        raise Refused("damaged-log", "This table's log is damaged.") from error


def _mover(step: Step) -> str:
    if step.record.action is None or step.record.seat is None:
        return ""
    return "bot" if step.table.player(step.record.seat).bot else "person"


def let_others_run() -> None:
    """Under gevent, other tables' moves are served in this pause from a long piece of work."""
    time.sleep(0.001)


def _refusal(id: str, version: int, error: Exception) -> Exception:
    if isinstance(error, PluginMissing):
        return Refused("plugin-missing", f"{error} Its log is kept.")
    if isinstance(error, NewerEvent):
        return Refused("plugin-missing", f"A later version wrote this table: {error}.")
    if isinstance(error, PluginError):
        logger.error("Table %s does not fold at version %d", id, version, exc_info=error)
        return Refused("plugin-failed", f"{error}.")
    logger.error("The log of table %s is damaged at version %d: %s", id, version, error)
    return Refused("damaged-log", f"This table's log is damaged at version {version}.")
