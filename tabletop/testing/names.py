"""Checks of names, whose faults are silent in play: an id that is taken, a misspelt override."""

import ast
import inspect
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..kit.ruleset import KitRuleset
from ..rules.bot import Bot
from ..rules.game import Game
from ..rules.house_rule import HouseRule
from ..rules.registry import Registry
from ..rules.ruleset import Ruleset
from .faults import Fault, classes_of

_LIKENESS = 0.8


def check_ids(registry: Registry, game: Game) -> Iterator[str]:
    """Warn of each plugin that was set aside, and fail if it may be the one that was meant."""
    for plugin in registry.plugins:
        for rules in classes_of(game):
            if plugin.error == f"the id {rules.id} is already taken":
                owner = next(p for p in registry.plugins if rules in (*p.rulesets, *p.house_rules))
                raise Fault(
                    "names",
                    f"{plugin.name} ({plugin.source}) did not load: the id {rules.id} is already "
                    f"taken by {owner.name} ({owner.source}). Change its id, or remove one.",
                )
        if plugin.error:
            yield f"{plugin.name} did not load, so it was not checked: {plugin.error}"


def check_overrides(classes: Sequence[Any]) -> Iterator[str]:
    """Look for members that nothing uses, and whose names are nearly the contract's.

    One fails only if it is plainly meant as that function. Any other could be a helper for code
    that is not in sight, and gets a warning.
    """
    users = [cls for cls in classes if not issubclass(cls, Ruleset)]
    for cls in classes:
        base = _public_base(cls)
        for owner, name, meant in _near_misses(cls, base):
            if not _is_used(name, [owner, cls, *users]):
                problem = f"Nothing uses {owner.__name__}.{name}. Should it be `{meant}`?"
                if _stands_for(vars(owner)[name], getattr(base, meant, None)):
                    raise Fault("names", f"{problem} If not, start its name with _.")
                yield problem
        if issubclass(base, HouseRule) and isinstance(cls.ruleset, str | tuple):
            yield f"{cls.__name__}.ruleset hides the plain game. Should it be `rulesets`?"


def _near_misses(cls: type, base: type) -> Iterator[tuple[type, str, str]]:
    """Each class, its member's name, and the name like it which that class does not override."""
    contract = {name for each in base.__mro__ for name in _declared(each)}
    left = set(contract)
    for owner in (each for each in cls.__mro__ if each not in base.__mro__):
        left -= _declared(owner)
        for name, member in vars(owner).items():
            is_its_own = not name.startswith("_") and name not in contract
            if is_its_own and (meant := _nearest(name, member, base, left)):
                yield owner, name, meant


def _public_base(cls: type) -> type:
    """The nearest base that another package exports for plugins to build on."""
    if issubclass(cls, KitRuleset):
        return KitRuleset
    home = cls.__module__.partition(".")[0]
    for base in cls.__mro__:
        package = base.__module__.partition(".")[0]
        is_exported = base.__name__ in getattr(sys.modules.get(package), "__all__", ())
        if package != home and is_exported and issubclass(base, Ruleset | HouseRule | Bot):
            return base
    return cls


def _declared(cls: type) -> set[str]:
    return {name for name in (*vars(cls), *inspect.get_annotations(cls)) if name[0] != "_"}


def _nearest(name: str, member: object, base: type, names: set[str]) -> str | None:
    """The name that is a slip of the finger away or, for a function, one of this one's words."""
    is_function = inspect.isroutine(member)
    alike = sorted(n for n in names if inspect.isroutine(getattr(base, n, None)) == is_function)
    words = [word for word in name.split("_") if is_function and word in alike]
    return next(iter(get_close_matches(name, alike, cutoff=_LIKENESS) + words), None)


def _stands_for(member: Any, meant: Any) -> bool:
    """Whether it has the function's very parameters, or wraps it through `super()`."""
    member, meant = getattr(member, "__func__", member), getattr(meant, "__func__", meant)
    if not (inspect.isfunction(member) and inspect.isfunction(meant)):
        return False
    ours, theirs = (list(inspect.signature(each).parameters) for each in (member, meant))
    used = set(member.__code__.co_names)
    wraps = "super" in used and bool(used & {member.__name__, meant.__name__})
    return len(ours) == len(theirs) and (wraps or (ours == theirs and len(ours) > 2))


def _is_used(name: str, classes: Sequence[type]) -> bool:
    """Whether the classes' files or packages use the name, other than on `super()`."""
    files: set[Path] = set()
    for cls in classes:
        if source := getattr(inspect.getmodule(cls), "__file__", None):
            file = Path(source)
            is_in_package = file.with_name("__init__.py").is_file()
            files |= {*file.parent.rglob("*.py")} if is_in_package else {file}
    for file in files:
        for node in _nodes(file):
            match node:
                case ast.Attribute(value=ast.Call(func=ast.Name(id="super"))):
                    pass
                case ast.Attribute(attr=used) | ast.Name(id=used, ctx=ast.Load()) if used == name:
                    return True
                case ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(used), *_]) if (
                    used == name
                ):
                    return True
    return False


def _nodes(file: Path) -> Iterator[ast.AST]:
    with suppress(SyntaxError):  # A package may hold a draft that it never imports.
        yield from ast.walk(ast.parse(file.read_bytes()))
