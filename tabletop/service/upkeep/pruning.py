"""Moving old tables to files, and bringing them back."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from attrs import frozen

from ...rules.errors import PluginError
from ...storage import keys
from ...storage.backup_file import BackupReader, Shared, StoredLog, open_backup, write_backup
from ...storage.files import write_safely
from ...storage.indexes import UNLISTED
from ...storage.store import Entry
from ...tables.export import write_game
from ...tables.refusals import Refused
from ..core import Service
from ..tables import seeds
from ..tables.drafts import Draft
from ..tables.kind import listing_of, outline_of
from ..tables.moderation import settle
from . import Track

SUFFIX = ".backup"
"""Of a file with one table's whole log, in the backup format."""


@frozen
class Pruned:
    table: str
    fate: Literal["moved", "kept"]
    why: str = ""


def prune(
    service: Service, folder: Path, before: int, dry_run: bool, track: Track
) -> Iterator[Pruned]:
    """What became of each table that has had no commit since `before` and is not being played."""
    for id in track(service.store.tables(), "Pruning"):
        try:
            if pruned := _prune_table(service, id, folder, before, dry_run):
                yield pruned
        except (Refused, PluginError) as error:
            yield Pruned(id, "kept", str(error))


def read_pruned(path: Path) -> StoredLog:
    """The table in a file that `prune` wrote."""
    try:
        with open_backup(path) as file:
            items = BackupReader(file).items()
            log, more = next(items, None), next(items, None)
        if more or not isinstance(log, StoredLog) or keys.kind_and_id(log.name)[0] != keys.TABLE:
            raise Refused("bad-file", "It does not hold just one table. Use tabletop restore.")
        outline_of([entry.record for entry in log.entries])
    except Refused as refusal:
        raise Refused("bad-file", f"{path}: {refusal.detail}") from None
    return log


def unprune(service: Service, log: StoredLog) -> bool:
    """Store a pruned table again, just as it was. False if the store has it already."""
    store, table = service.store, outline_of([entry.record for entry in log.entries])
    # Its people may since have left or removed a device, so it is as if they had just sat down.
    return not store.head(log.name) and store.append(
        log.name, b"", log.entries, UNLISTED, listing_of(log.name, table), topics=["seated"]
    )


def _prune_table(
    service: Service, id: str, folder: Path, before: int, dry_run: bool
) -> Pruned | None:
    entries = [] if id.startswith(seeds.PREFIX) else service.store.read(id)
    if not entries:
        return None
    table = outline_of([entry.record for entry in entries])
    is_open = (table.has_started or table.is_analysis) and table.status != "finished"
    if table.time > before or is_open:
        return None
    whole, export = folder / f"{id}{SUFFIX}", folder / f"{id}.jsonl"
    shared = Shared(table.time, None, False, [], service.private)
    files = {whole: b"".join(write_backup(shared, [StoredLog(id, entries)]))}
    if whole.exists() and not _continues(entries, read_pruned(whole).entries):
        return Pruned(id, "kept", f"{whole} already holds something else.")
    if table.has_started:
        files[export] = write_game(service.tables.load(id))
        Draft.read(service.registry, files[export], id)
        if export.exists() and export.read_bytes() != files[export]:
            return Pruned(id, "kept", f"{export} already holds something else.")
    if dry_run:
        return Pruned(id, "moved")
    if table.has_started:
        settle(service, id, table, table.version)
    for path, content in files.items():
        write_safely(path, [content])
    if not service.store.remove(id, entries[-1].id, listing_of(id, table)):
        return Pruned(id, "kept", "It has just changed.")
    return Pruned(id, "moved")


def _continues(log: Sequence[Entry], earlier: Sequence[Entry]) -> bool:
    return log[: len(earlier)] == earlier
