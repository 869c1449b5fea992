"""Copying a live store to a file, and a file to an empty store."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from attrs import Factory, define, evolve, frozen
from redis.exceptions import ResponseError

from ...storage import heartbeat, keys
from ...storage.archive import read_edition
from ...storage.backup_file import (
    BackupReader,
    HashField,
    Item,
    Shared,
    StoredLog,
    open_backup,
    write_backup,
)
from ...storage.connection import StorageError
from ...storage.files import write_safely
from ...storage.indexes import UNLISTED, Listing
from ...storage.outbox import Message
from ...storage.privacy import ClubSigns
from ...storage.store import Entry, Store, version_of
from ...tables.refusals import Refused
from ..core import Service
from ..logs import records_of
from ..tables import seeds
from . import Track
from .migrating import upgrade_log
from .relisting import relist_later

_HOLD_SECONDS = 600
"""How long a backup that was killed keeps the outbox from being trimmed."""
_HOLD_EVERY = 1000


@define
class Saved:
    tables: int = 0
    left_out: list[str] = Factory(list)
    """Names whose key holds something other than a log."""


@frozen
class Checked:
    tables: int
    checksum: str
    is_private: bool
    plugins: list[str]
    """Those whose code it carries, which a server runs for the tables that name them."""


def back_up(service: Service, path: Path, track: Track) -> Saved:
    """Each log is read in one command, so it is whole; what spans two logs is in the outbox."""
    saved = Saved()
    shared, items = _shared(service), _items(service, saved, track)
    if reason := _reason_to_keep(path, service.store, shared):
        raise StorageError(
            f"{path} was not replaced: {reason}. Check --data-dir or --redis-url, "
            "or else move that file away."
        )
    # A backup taken before an upgrade must leave the store as it is, and so says what it lacks.
    write_safely(path, write_backup(shared, items, service.store.format()))
    return saved


def check_backup(file: TextIO, track: Track) -> Checked:
    """Refuse a backup that is not whole and sound."""
    reader, signs, plugins = BackupReader(file), ClubSigns(), set[str]()
    for item in track(reader.items(), "Checking the file"):
        if isinstance(item, StoredLog):
            signs.note(*item)
        elif isinstance(item, HashField) and item.key == keys.EDITIONS:
            plugins.update(
                [edition.name] if (edition := read_edition(item.field, item.value)) else []
            )
    is_private = signs.is_private if reader.shared.private is None else reader.shared.private
    return Checked(reader.tables, reader.checksum, is_private, sorted(plugins))


def restore(service: Service, file: TextIO, checked: Checked, track: Track) -> None:
    """Store a backup that `check_backup` has passed. If this is cut short, it can be run again."""
    file.seek(0)
    reader, store = BackupReader(file), service.store
    shared, own = reader.shared, service.reactions.subscriptions
    if store.redis.get(keys.RESTORING) != checked.checksum.encode():
        _clear_examples(service, keep=not shared.seeded)
        store.redis.set(keys.RESTORING, checked.checksum)
    # Before any log, since a server may be running. Only --open ever opens a private store.
    service.privacy.settle(checked.is_private or None)
    if shared.secret:
        store.redis.set(keys.SECRET, shared.secret)
    if shared.seeded:
        store.redis.set(keys.SEEDED, 1)
    heartbeat.replace_outages(store, shared.outages)
    for item in track(reader.items(), "Restoring"):
        if isinstance(item, StoredLog):
            _restore_log(service, item, shared.time)
        elif isinstance(item, HashField):
            store.redis.hset(item.key, item.field, item.value)
        # A message about a commit that came after its log was copied points at nothing.
        elif item.version <= version_of(store.head(item.log)):
            is_absent = item.only and item.only not in own
            (service.outbox.park if is_absent else service.outbox.post)(item)
    # Only now, or a running sweeper would make a rematch whose own log is still to come.
    for name in store.tables() if reader.version == 1 else ():
        upgrade_log(service, name, reader.version)
    store.redis.delete(keys.RESTORING)


def _reason_to_keep(path: Path, store: Store, shared: Shared) -> str | None:
    """Why the file that is there may be worth more than this store's backup."""
    if not (path.is_file() and path.stat().st_size):
        return None
    try:
        with open_backup(path) as file:
            reader = BackupReader(file)
            logs = (item.name for item in reader.items() if isinstance(item, StoredLog))
            if all(map(_is_example, logs)):
                return None
        is_anothers = reader.shared.secret not in (None, shared.secret)
    except (Refused, OSError):
        is_anothers = False
    if all(map(_is_example, store.names())):
        return "this store is empty"
    return "it is the backup of another store" if is_anothers else None


def _is_example(name: str) -> bool:
    return name.startswith(seeds.PREFIX)


def _items(service: Service, saved: Saved, track: Track) -> Iterator[Item]:
    """A reaction may be copied half done, so every message that was open at any time goes along."""
    store, outbox = service.store, service.outbox
    _hold_outbox(store)
    ends = [outbox.end(partition) for partition in keys.PARTITIONS]
    messages = [*outbox.open_messages(service.reactions.subscriptions), *outbox.all_set_aside()]
    # Before the logs, which need them to fold, and again afterwards for any that came meanwhile.
    copied: set[tuple[str, bytes]] = set()
    yield from _kept(store, copied)
    for count, name in enumerate(_names(store, track), 1):
        if count % _HOLD_EVERY == 0:
            _hold_outbox(store)
        try:
            entries = store.read(name)
        except Refused:
            saved.left_out.append(name)
            continue
        if entries:
            saved.tables += keys.kind_and_id(name)[0] == keys.TABLE
            yield StoredLog(name, entries)
    yield from _kept(store, copied)
    for partition, end in enumerate(ends):
        later = (each.message for each in outbox.after(partition, end) if each.message.log)
        messages += [Message(each.log, each.version, each.topic, each.only) for each in later]
    yield from dict.fromkeys(messages)
    with suppress(ResponseError):
        store.redis.delete(keys.BACKING_UP)


def _names(store: Store, track: Track) -> Iterator[str]:
    """A log that is copied may name one that was made after the copying began."""
    first = store.names()
    yield from track(first, "Backing up")
    yield from sorted({*store.names()}.difference(first))


def _hold_outbox(store: Store) -> None:
    # A store that takes no writes must still be backed up, and nothing can trim it either.
    with suppress(ResponseError):
        store.redis.set(keys.BACKING_UP, 1, ex=_HOLD_SECONDS)


def _kept(store: Store, copied: set[tuple[str, bytes]]) -> Iterator[HashField]:
    for key in keys.HASHES:
        for field in sorted(store.redis.hkeys(key)):
            if (key, field) not in copied and (value := store.redis.hget(key, field)) is not None:
                copied.add((key, field))
                yield HashField(key, field.decode(), value)


def _shared(service: Service) -> Shared:
    store = service.store
    # The clocks of a stopped server have stood still since its last heartbeat.
    time = heartbeat.last_beat(store) or store.now()
    secret, seeded = store.redis.get(keys.SECRET), bool(store.redis.exists(keys.SEEDED))
    outages = [outage for outage in heartbeat.outages(store, 0, time) if outage[1] <= time]
    return Shared(time, secret, seeded, outages, service.privacy.recorded())


def _restore_log(service: Service, log: StoredLog, stopped_at: int) -> None:
    listing = _listing(service, log.name, log.entries)
    if listing.due is not None:
        heartbeat.record_outage(service.store, stopped_at)
        # Due at once, so that a sweeper that is already running credits its clocks now.
        listing = evolve(listing, due=0)
    service.store.append(log.name, b"", log.entries, UNLISTED, listing)
    if keys.kind_and_id(log.name)[0] not in service.kinds:
        relist_later(service, log.name)


def _clear_examples(service: Service, keep: bool) -> None:
    """A server that was only just started holds nothing but these, and counts as empty."""
    store = service.store
    names = store.names()
    if others := sum(not _is_example(name) for name in names):
        raise StorageError(
            f"The store is not empty (logs in it: {others:,}). "
            "Restore to a new --data-dir or an empty Redis."
        )
    for name in () if keep else names:
        entries = store.read(name)
        store.remove(name, entries[-1].id, _listing(service, name, entries))


def _listing(service: Service, name: str, entries: Sequence[Entry]) -> Listing:
    kind, id = keys.kind_and_id(name)
    with suppress(Refused):
        if logs := service.kinds.get(kind):
            return logs.kind.outline(id, records_of(logs.kind, entries)).listing
    return UNLISTED
