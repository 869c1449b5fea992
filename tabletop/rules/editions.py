"""Editions: a folder plugin's files as they stood at one time, named by their hash."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from importlib.metadata import packages_distributions
from pathlib import Path

import msgspec
from attrs import frozen

MAX_BYTES = 20_000_000
ITSELF = ""


@frozen
class Edition:
    name: str
    """The name by which other plugins in the folder import it."""
    files: dict[str, bytes]
    """By their paths from the folder that holds the module or package."""
    imports: dict[str, str]
    """The edition behind each name that it imports from the same folder."""

    @cached_property
    def id(self) -> str:
        return sha256(msgspec.json.encode(self, order="sorted")).hexdigest()[:16]

    @property
    def entry(self) -> str:
        package = f"{self.name}/__init__.py"
        return package if package in self.files else f"{self.name}.py"


@frozen
class Source:
    """Where an edition was read. If it is not whole it is too large to keep, and runs there."""

    path: Path
    edition: Edition
    is_whole: bool

    @property
    def is_plugin(self) -> bool:
        return not self.path.name.startswith("_")


def read_folder(folder: Path) -> list[Source]:
    """Each Python file and package in the folder, and the packages of each project in it."""
    paths = list(_modules_in(folder))
    by_name = {_name_of(path): path for path in reversed(paths)}
    sources: dict[Path, Source | None] = {}

    def read(path: Path) -> Source | None:
        if path not in sources:
            sources[path] = None  # Of two that import each other, one will not find the other.
            files, is_whole = _files_of(path, paths)
            imports = {}
            for name, other in _imported(files, by_name).items():
                if other == path:
                    imports[name] = ITSELF
                elif imported := read(other):
                    imports[name] = imported.edition.id
                    is_whole &= imported.is_whole
            sources[path] = Source(path, Edition(_name_of(path), files, imports), is_whole)
        return sources[path]

    return [source for source in map(read, paths) if source]


def _modules_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__")):
            continue
        if (path.suffix == ".py" and path.is_file()) or (path / "__init__.py").is_file():
            yield path
        elif (path / "pyproject.toml").is_file() and not path.name.startswith("_"):
            packages = sorted(file.parent for file in path.glob("*/__init__.py"))
            yield from (package for package in packages if package.name != "tests")


def _name_of(path: Path) -> str:
    return path.name if path.is_dir() else path.stem


def _files_of(module: Path, modules: list[Path]) -> tuple[dict[str, bytes], bool]:
    """A package's own files; for a lone file, also whatever beside it the included files name."""
    root, files, size, waiting = module.parent, {}, 0, [module]
    beside = [] if module.is_dir() else [path for path in root.iterdir() if path not in modules]
    while waiting:
        for file in _files_under(waiting.pop()):
            try:
                size += file.stat().st_size
                if size > MAX_BYTES and file.suffix != ".py":
                    continue
                content = files[file.relative_to(root).as_posix()] = file.read_bytes()
            except OSError:
                continue  # An editor may be replacing it just now. Importing it will say if not.
            named = [path for path in beside if _mention_of(path.name).search(content)]
            beside = [path for path in beside if path not in named]
            waiting += named
    return files, size <= MAX_BYTES


def _files_under(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    # A server's data may lie in the plugins folder too, and must not be copied.
    elif path.is_dir() and not any(path.glob("**/tabletop.lock")):
        for file in sorted(path.rglob("*")):
            parts = file.relative_to(path).parts
            if file.is_file() and not any(p.startswith(".") or p == "__pycache__" for p in parts):
                yield file


def _mention_of(name: str) -> re.Pattern[bytes]:
    """As in code, a template or Markdown: between quotes, brackets or slashes."""
    return re.compile(rb"""["'(/]%b["')/]""" % re.escape(name.encode(errors="surrogateescape")))


def _imported(files: Mapping[str, bytes], folder: Mapping[str, Path]) -> dict[str, Path]:
    """Python's own modules and installed ones come first, so `random.py` hides nothing."""
    codes = (content for name, content in files.items() if name.endswith(".py"))
    return {
        name: folder[name]
        for name in sorted({name for code in codes for name in _names_imported_by(code)})
        if name in folder and name not in _taken_names()
    }


@lru_cache(maxsize=1000)
def _names_imported_by(code: bytes) -> frozenset[str]:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError):
        return frozenset()  # Importing it says what is wrong.
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module and not n.level]
    return frozenset(name.partition(".")[0] for name in names)


@cache
def _taken_names() -> frozenset[str]:
    return sys.stdlib_module_names | frozenset(packages_distributions())
