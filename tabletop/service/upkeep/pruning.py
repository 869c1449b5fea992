"""Moving old finished games to files, and dropping old tables that never started."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from attrs import frozen

from ...rules.errors import PluginError
from ...storage.files import write_safely
from ...tables.export import write_game
from ...tables.refusals import Refused
from ..core import Service
from ..tables import seeds
from ..tables.drafts import Draft
from ..tables.kind import listing_of, outline_of
from ..tables.settling import settle
from . import Track


@frozen
class Pruned:
    table: str
    fate: Literal["moved", "dropped", "kept"]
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
    if table.has_started:
        game = write_game(service.tables.load(id))
        # The file is about to be the only copy, so make sure that it can be brought back.
        Draft.read(service.registry, game, id)
        path = folder / f"{id}.jsonl"
        if path.exists() and path.read_bytes() != game:
            return Pruned(id, "kept", f"{path} already holds something else.")
        if not dry_run:
            settle(service, id, table)
            write_safely(path, [game])
    if not dry_run and not service.store.remove(id, entries[-1].id, listing_of(id, table)):
        return Pruned(id, "kept", "It has just changed.")
    return Pruned(id, "moved" if table.has_started else "dropped")
