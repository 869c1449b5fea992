"""Importing editions side by side, each under a module name of its own."""

import builtins
import sys
from collections.abc import Callable, Sequence
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

from .editions import ITSELF, Edition

Locate: TypeAlias = Callable[[str], tuple[Edition, Path, Path]]
"""An edition by its id, a folder that holds its files, and the one for tracebacks to name."""

_builtins_of: dict[str, dict[str, Any]] = {}
"""For each edition's top module. Its `__import__` knows which editions its imports mean."""
_folders_of: dict[str, tuple[Path, Path]] = {}


def import_edition(id: str, locate: Locate) -> ModuleType:
    edition, folder, shown = locate(id)
    # The prefix keeps a file called `random.py` from standing in for the standard library's.
    place = sha256(f"{id} {folder}".encode(errors="surrogateescape")).hexdigest()[:12]
    name = f"_edition_{edition.name.replace('.', '_')}_{place}"
    if name in sys.modules:
        return sys.modules[name]

    def import_name(
        wanted: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        first, dot, rest = wanted.partition(".")
        if level == 0 and first in edition.imports:
            other = edition.imports[first]
            top = name if other == ITSELF else import_edition(other, locate).__name__
            wanted = top + dot + rest
        return builtins.__import__(wanted, globals, locals, fromlist, level)

    _builtins_of[name] = {**vars(builtins), "__import__": import_name}
    _folders_of[name] = folder, shown
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
    file = str(folder / edition.entry)
    spec = spec_from_file_location(name, file, loader=_Loader(name, file))
    assert spec and spec.loader, "it was given a loader"
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Never from cached bytecode, which misses an edit made within the same second."""
        folder, shown = _folders_of[self.name.partition(".")[0]]
        file = Path(self.path)
        name = shown / file.relative_to(folder) if file.is_relative_to(folder) else file
        return self.source_to_code(self.get_data(self.path), str(name))

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _builtins_of[self.name.partition(".")[0]]
        super().exec_module(module)


class _Finder:
    """It gives the modules inside an edition's package the same loader as the package."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in _builtins_of:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec
