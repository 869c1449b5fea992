"""Finding plugins and checking what they declare. One that fails is set aside whole."""

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import pluggy
from attrs import frozen

from . import hooks
from .bot import Bot
from .events import NAME, EventTypes
from .house_rule import HouseRule
from .options import options_class, options_schema
from .ruleset import Ruleset


@frozen
class Plugin:
    """What one module adds, or in `error` why it adds nothing."""

    name: str
    source: str
    rulesets: tuple[type[Ruleset[Any]], ...] = ()
    house_rules: tuple[type[HouseRule[Any]], ...] = ()
    bots: tuple[type[Bot], ...] = ()
    commands: tuple[Any, ...] = ()
    error: str | None = None


def installed_plugins() -> Iterator[Plugin]:
    for entry in sorted(entry_points(group=hooks.PROJECT), key=lambda entry: entry.name):
        source = f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.value
        yield load_plugin(entry.name, source, entry.load)


def plugins_in(folder: Path) -> Iterator[Plugin]:
    """Each Python file and package inside the folder, and the packages of each project in it."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(("_", ".")):
            continue
        if path.suffix == ".py" and path.is_file():
            yield load_plugin(path.stem, str(path), partial(_import_file, path.stem, path))
        elif (path / "__init__.py").is_file():
            yield _load_package(path)
        elif (path / "pyproject.toml").is_file():
            packages = sorted(file.parent for file in path.glob("*/__init__.py"))
            yield from (_load_package(each) for each in packages if each.name != "tests")


def _load_package(path: Path) -> Plugin:
    return load_plugin(path.name, str(path), partial(_import_file, path.name, path / "__init__.py"))


def load_plugin(name: str, source: str, import_module: Callable[[], object]) -> Plugin:
    try:
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        manager.register(import_module(), name)
        manager.check_pending()
        plugin = Plugin(
            name,
            source,
            _collect(manager.hook.tabletop_rulesets, Ruleset),
            _collect(manager.hook.tabletop_house_rules, HouseRule),
            _collect(manager.hook.tabletop_bots, Bot),
            tuple(command for found in manager.hook.tabletop_commands() for command in found),
        )
        if plugin == Plugin(name, source):
            raise ValueError("it adds nothing: mark a hook with @hookimpl and return a list")
    except (Exception, SystemExit) as error:
        return Plugin(name, source, error=_explain(error))
    return plugin


def summary(plugin_class: type) -> str:
    """The first paragraph of the class's own docstring, on one line."""
    return " ".join(inspect.cleandoc(plugin_class.__doc__ or "").split("\n\n")[0].split())


def _import_file(name: str, file: Path) -> object:
    # The prefix keeps a file called `random.py` from standing in for the standard library's.
    spec = importlib.util.spec_from_file_location(f"tabletop_plugin_{name}", file)
    assert spec and spec.loader, "a .py file always has a loader"
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _collect(hook: pluggy.HookCaller, base: type) -> tuple[Any, ...]:
    classes = tuple(cls for found in hook() for cls in found)
    for cls in classes:
        if not (isinstance(cls, type) and issubclass(cls, base)):
            raise TypeError(f"{hook.name} must list subclasses of {base.__name__}, not {cls!r}")
        _check_declarations(cls)
    return classes


def _check_declarations(cls: Any) -> None:
    is_bot = issubclass(cls, Bot)
    lacking = [name for name in ("name", "levels" if is_bot else "id") if not hasattr(cls, name)]
    if lacking := lacking + sorted(cls.__abstractmethods__):
        raise TypeError(f"{cls.__name__} does not define {', '.join(lacking)}")
    for name in ("levels", "rulesets", "clashes", "house_rules", "events"):
        if isinstance(getattr(cls, name, None), str | type):
            raise TypeError(f"{cls.__name__}.{name} must be a tuple: is a comma missing?")
    for name in cls.levels if is_bot else [cls.id]:
        if not NAME.fullmatch(name):
            raise ValueError(f"{name!r} must be lower-case letters, digits and hyphens")
    if not is_bot:
        EventTypes({"": cls.events})
        options_schema(options_class(cls))


def _explain(error: BaseException) -> str:
    message = f"{type(error).__name__}: {error}"
    ours = (str(Path(__file__).parents[1]), str(Path(pluggy.__file__).parent), "<")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    if theirs and not isinstance(error, SyntaxError):
        return f"{message} ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})"
    return message
