"""The editions that one process can run: those in its folder, and those in the host's archive.

None is ever deleted, because a pruned game's export needs its own.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from attrs import evolve

from .editions import ITSELF, Edition, Source
from .importing import import_edition
from .loading import Plugin, load_plugin


class Archive(Protocol):
    def get(self, id: str) -> Edition | None: ...

    def unpack(self, edition: Edition, beside: Path | None) -> Path:
        """A folder that holds the edition's files, and that no edit will change."""


class EditionStore:
    """With no archive, the folder's own files are run."""

    def __init__(self, sources: Sequence[Source] = (), archive: Archive | None = None) -> None:
        self.sources = sources
        self._archive = archive
        self._editions = {source.edition.id: source.edition for source in sources}
        self._places: dict[str, Path] = {}
        self._plugins: dict[str, Plugin] = {}

    def newest(self) -> Iterator[Plugin]:
        for source in self.sources:
            if source.is_plugin:
                plugin = self._load(source.edition, str(source.path))
                yield plugin if source.is_whole else evolve(plugin, edition=None)

    def plugin(self, id: str) -> Plugin | None:
        """None if the edition is not to be had."""
        if id not in self._plugins and (edition := self.edition(id)):
            self._load(edition, f"edition {id}")
        return self._plugins.get(id)

    def edition(self, id: str) -> Edition | None:
        if id not in self._editions and self._archive and (found := self._archive.get(id)):
            self._editions[id] = found
        return self._editions.get(id)

    def with_imports(self, ids: Iterable[str]) -> Iterator[Edition]:
        """The editions, each after all that it imports."""
        for edition in filter(None, map(self.edition, ids)):
            yield from self.with_imports(id for id in edition.imports.values() if id != ITSELF)
            yield edition

    def rebound(self, plugin: Plugin, editions: Mapping[str, str]) -> Plugin:
        """The plugin, importing these editions of its neighbours in place of the newest."""
        edition = self._editions.get(plugin.edition or "")
        if edition is None:
            return plugin
        imports = {
            name: id and editions.get(self._editions[id].name, id)
            for name, id in edition.imports.items()
        }
        changed = evolve(edition, imports=imports)
        self._editions.setdefault(changed.id, changed)
        return self.plugin(changed.id) or plugin

    def _load(self, edition: Edition, source: str) -> Plugin:
        # A failure of the archive is the server's trouble, and must not be kept as the plugin's.
        for each in self.with_imports([edition.id]):
            self._locate(each.id)
        loaded = load_plugin(
            edition.name, source, partial(import_edition, edition.id, self._locate)
        )
        self._plugins[edition.id] = evolve(loaded, edition=edition.id)
        return self._plugins[edition.id]

    def _locate(self, id: str) -> tuple[Edition, Path, Path]:
        edition = self._editions[id]
        if id not in self._places:
            source = next((s for s in self.sources if s.edition.name == edition.name), None)
            beside = source.path.parent if source else None
            is_too_large = source and source.edition is edition and not source.is_whole
            if self._archive and not is_too_large:
                self._places[id] = self._archive.unpack(edition, beside)
            else:
                assert beside, "with no archive, every edition is the folder's"
                self._places[id] = beside
        # A traceback should lead to the file that its author edits, and not to a copy of it.
        own = (s.path.parent for s in self.sources if s.edition.id == id)
        return edition, self._places[id], next(own, self._places[id])
