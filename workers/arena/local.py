"""Playing bouts on this machine's processors."""

from collections.abc import Generator, Sequence
from concurrent.futures import as_completed
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletop.lab.bouts import Bout

from ..pools import process_pool, registry_of
from ..shelves import FolderShelf
from .bout import advance


def play_locally(
    bouts: Sequence[Bout], weights: Sequence[bytes], plugins_dir: Path | None, processes: int
) -> Generator[tuple[int, Bout], None, None]:
    """Each bout's index and end, as it finishes."""
    with TemporaryDirectory() as folder:
        shelf = FolderShelf(Path(folder))
        for each in weights:
            shelf.put(each)
        if processes == 1:
            yield from enumerate(_play(bout, plugins_dir, shelf) for bout in bouts)
            return
        with process_pool(processes) as pool:
            indexes = {pool.submit(_play, b, plugins_dir, shelf): i for i, b in enumerate(bouts)}
            yield from ((indexes[future], future.result()) for future in as_completed(indexes))


def _play(bout: Bout, plugins_dir: Path | None, shelf: FolderShelf) -> Bout:
    return advance(bout, registry_of(plugins_dir), inf, shelf)
