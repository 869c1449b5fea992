"""Finding plugins and checking what they declare. One that fails is set aside whole."""

import inspect
import linecache
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import pluggy
from attrs import evolve, field, frozen

from . import hooks
from .bot import Bot
from .events import NAME, EventTypes
from .house_rule import HouseRule
from .lesson import Lesson
from .options import options_class, options_schema
from .ruleset import Ruleset
from .watchdog import PLUGIN_FAULTS, Overrun, call_within

LOAD_SECONDS = 20
_RULES_HOOKS = ("tabletop_rulesets", "tabletop_house_rules", "tabletop_bots")
_ACCESS_HOOKS = ("tabletop_identify", "tabletop_authorize")


@frozen
class Plugin:
    """What one module adds, or in `error` why it adds nothing."""

    name: str
    source: str
    rulesets: tuple[type[Ruleset[Any]], ...] = ()
    house_rules: tuple[type[HouseRule[Any]], ...] = ()
    bots: tuple[type[Bot], ...] = ()
    hooks: Mapping[str, pluggy.HookImpl] = field(factory=dict)
    """Those that it has besides, by name. They are called only where they are needed."""
    guards_access: bool = False
    """Whether it has a say in who gets in, as far as can be told of one that failed."""
    error: str | None = None
    trace: str = ""
    edition: str | None = None

    def listed(self, hook: str, **given: Any) -> list[Any]:
        """What one of its hooks lists."""
        return list(call_hook(self.hooks[hook], given)) if hook in self.hooks else []


def call_hook(hook: pluggy.HookImpl, given: Mapping[str, Any]) -> Any:
    """As in pluggy, a hook takes only those of its arguments that it names."""
    return hook.function(*[given[name] for name in hook.argnames])


@cache
def installed_plugins() -> Sequence[Plugin]:
    plugins = []
    for entry in sorted(entry_points(group=hooks.PROJECT), key=lambda entry: entry.name):
        source = f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.value
        plugins.append(load_plugin(entry.name, source, entry.load))
    return plugins


def load_plugin(name: str, source: str, import_module: Callable[[], object]) -> Plugin:
    try:
        return call_within(LOAD_SECONDS, _read_hooks, name, source, import_module)
    except PLUGIN_FAULTS as error:
        return _failed(name, source, error)


def _read_hooks(name: str, source: str, import_module: Callable[[], object]) -> Plugin:
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(module := import_module(), name)
    others = {
        caller.name: implementation
        for caller in manager.get_hookcallers(module) or ()
        for implementation in caller.get_hookimpls()
        if caller.name not in _RULES_HOOKS
    }
    plugin = Plugin(
        name,
        source,
        _collect(manager.hook.tabletop_rulesets, Ruleset),
        _collect(manager.hook.tabletop_house_rules, HouseRule),
        _collect(manager.hook.tabletop_bots, Bot),
        others,
        guards_access=not others.keys().isdisjoint(_ACCESS_HOOKS),
    )
    if plugin == Plugin(name, source):
        raise ValueError("it adds nothing: mark a hook with @hookimpl and return a list")
    return plugin


def with_known_hooks(plugins: Sequence[Plugin]) -> Iterator[Plugin]:
    """A plugin fails if it has a hook that neither the core nor another plugin offers."""
    offered = {name for name in vars(hooks) if name.startswith("tabletop_")}
    for plugin in plugins:
        with suppress(*PLUGIN_FAULTS):
            offered.update(*map(vars, plugin.listed("tabletop_hookspecs")))
    for plugin in plugins:
        unknown = [n for n, each in plugin.hooks.items() if not (n in offered or each.optionalhook)]
        yield set_aside(plugin, f"it has an unknown hook, {unknown[0]}") if unknown else plugin


def set_aside(plugin: Plugin, error: str | BaseException) -> Plugin:
    """The plugin as one that failed, and so adds nothing."""
    if isinstance(error, str):
        return Plugin(plugin.name, plugin.source, guards_access=plugin.guards_access, error=error)
    return evolve(_failed(plugin.name, plugin.source, error), guards_access=plugin.guards_access)


def summary(plugin_class: type) -> str:
    """The first paragraph of the class's own docstring, on one line."""
    return " ".join(inspect.cleandoc(plugin_class.__doc__ or "").split("\n\n")[0].split())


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
    if clash := next(_clashes(cls), None):
        name, wanted = clash
        raise TypeError(f"{cls.__name__}.{name} must be {wanted}. If it is your own, rename it.")
    if not is_bot:
        EventTypes({"": cls.events})
        options_schema(options_class(cls))


def _clashes(cls: Any) -> Iterator[tuple[str, str]]:
    """Members that have a name of the contract's and not its meaning, and what each should be."""
    for base, name in ((Bot, "advises"), (HouseRule, "reverses_goal")):
        if issubclass(cls, base) and not isinstance(getattr(cls, name), bool):
            yield name, "True or False"
    if issubclass(cls, Bot):
        return
    for name in ("template", "stylesheet"):
        if not isinstance(getattr(cls, name), str | Path | None):
            yield name, "the name of a file"
    if not _takes(cls.marks, 3):
        yield "marks", "a method that takes a state and a viewer"
    # A game with a template is never asked for a scene, and nor are its own house rules.
    may_be_asked = not (cls.template if issubclass(cls, Ruleset) else cls.rulesets)
    if may_be_asked and not _takes(cls.scene, 3):
        yield "scene", "a method that takes a view and a viewer"
    if issubclass(cls, Ruleset):
        listed = cls.lessons if isinstance(cls.lessons, list | tuple) else [None]
        if not all(isinstance(each, Lesson) for each in listed):
            yield "lessons", "a tuple of Lessons"


def _takes(function: Any, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    return True


def _failed(name: str, source: str, error: BaseException) -> Plugin:
    message = f"{type(error).__name__}: {error}"
    if isinstance(error, Overrun):
        message = f"loading it took over {LOAD_SECONDS} s"
    ours = (str(Path(__file__).parents[1]), str(Path(pluggy.__file__).parent), "<")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    if theirs and not isinstance(error, SyntaxError):
        message += f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})"
    trace = [*traceback.format_list(theirs), *traceback.format_exception_only(error)]
    files = {getattr(error, "filename", None) or "", *(frame.filename for frame in theirs)}
    code = "".join(line for file in files for line in linecache.getlines(file))
    guards = any(f"def {hook}" in code for hook in _ACCESS_HOOKS)
    return Plugin(name, source, guards_access=guards, error=message, trace="".join(trace))
