"""Copying a live store to a file, and a file to an empty store."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

from attrs import Factory, define, evolve

from ...storage import heartbeat, keys
from ...storage.backup_file import BackupReader, Shared, write_backup
from ...storage.connection import StorageError
from ...storage.files import write_safely
from ...storage.indexes import UNLISTED, Listing
from ...storage.store import Entry, Store
from ...tables.refusals import Refused
from ..logs import outline_of
from ..tables import seeds
from . import Track


@define
class Saved:
    tables: int = 0
    left_out: list[str] = Factory(list)
    """Ids whose key holds something other than a log."""


def back_up(store: Store, path: Path, track: Track) -> Saved:
    """Each table is read in one command, so it is whole; no write spans two tables."""
    saved = Saved()

    def logs() -> Iterator[tuple[str, list[Entry]]]:
        for id in track(store.tables(), "Backing up"):
            try:
                entries = store.read(id)
            except Refused:
                saved.left_out.append(id)
                continue
            if entries:
                saved.tables += 1
                yield id, entries

    write_safely(path, write_backup(_shared(store), logs()))
    return saved


def check_backup(file: TextIO, track: Track) -> tuple[int, str]:
    """How many tables a whole and sound backup holds, and its checksum."""
    reader = BackupReader(file)
    count = sum(1 for _ in track(reader.logs(), "Checking the file"))
    return count, reader.checksum


def restore(store: Store, file: TextIO, count: int, checksum: str, track: Track) -> None:
    """Store a backup that `check_backup` has passed. If this is cut short, it can be run again."""
    file.seek(0)
    reader = BackupReader(file)
    shared = reader.shared
    if store.redis.get(keys.RESTORING) != checksum.encode():
        _clear_examples(store, keep=not shared.seeded)
        store.redis.set(keys.RESTORING, checksum)
    if shared.secret:
        store.redis.set(keys.SECRET, shared.secret)
    if shared.seeded:
        store.redis.set(keys.SEEDED, 1)
    heartbeat.replace_outages(store, shared.outages)
    for id, entries in track(reader.logs(), "Restoring", count):
        listing = _listing(id, entries)
        if listing.due is not None:
            heartbeat.excuse(store, shared.time)
            # Due at once, so that a sweeper that is already running credits its clocks now.
            listing = evolve(listing, due=0)
        store.append(id, b"", entries, UNLISTED, listing)
    store.redis.delete(keys.RESTORING)


def _shared(store: Store) -> Shared:
    # The clocks of a stopped server have stood still since its last heartbeat.
    time = heartbeat.last_beat(store) or store.now()
    secret, seeded = store.redis.get(keys.SECRET), bool(store.redis.exists(keys.SEEDED))
    outages = [outage for outage in heartbeat.outages(store, 0, time) if outage[1] <= time]
    return Shared(time, secret, seeded, outages)


def _clear_examples(store: Store, keep: bool) -> None:
    """A server that was only just started holds nothing but these, and counts as empty."""
    ids = store.tables()
    if others := sum(not id.startswith(seeds.PREFIX) for id in ids):
        raise StorageError(
            f"The store is not empty (tables in it: {others:,}). "
            "Restore to a new --data-dir or an empty Redis."
        )
    for id in () if keep else ids:
        entries = store.read(id)
        store.remove(id, entries[-1].id, _listing(id, entries))


def _listing(id: str, entries: Sequence[Entry]) -> Listing:
    try:
        return Listing.of(id, outline_of(id, entries).table)
    except Refused:
        return UNLISTED
