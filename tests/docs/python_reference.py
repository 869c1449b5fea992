"""Markdown for the public Python names, from their docstrings."""

import ast
import inspect
import re
from textwrap import dedent

from tabletop.rules.choices import Family
from tests.docs import public

DOCTEST = re.compile(r"^>>> .*", re.MULTILINE | re.DOTALL)
SHARED = {"Number": Family}
"""A private base, whose docstring and members are shown once, under the first of its subclasses."""


def prose(text):
    """One line, without the examples."""
    return " ".join(DOCTEST.sub("", text).split())


def call(name, function):
    text = f"{name}({', '.join(public.parameters(function))})"
    if inspect.isclass(function):
        return text
    gives = ast.parse(dedent(inspect.getsource(function))).body[0].returns
    gives = ast.unparse(gives).strip("'").replace("StateT", "State")
    return text if gives in ("None", "Any") else f"{text} -> {gives}"


def member_lines(cls, said, skip=()):
    """A member with no docstring is left out if it has been named already."""
    found = public.members(cls)
    said = " ".join([said, *found.values()])
    bare = []
    for name, text in found.items():
        shown = name
        if public.is_method(cls, name):
            is_on_class = not inspect.isfunction(inspect.getattr_static(cls, name))
            shown = call(f"{cls.__name__}.{name}" if is_on_class else name, getattr(cls, name))
        needed = "Required. " if name in getattr(cls, "__abstractmethods__", ()) else ""
        if text and name not in skip:
            yield f"- `{shown}`: {needed}{prose(text)}"
        elif f"`{shown}`" not in said and name not in skip:
            bare.append(f"`{shown}`")
    if bare:
        yield f"- {', '.join(bare)}"


def section(name, thing):
    text = public.docstring(name, thing)
    blocks = [f"### {name}"]
    if public.is_called(name, thing):
        blocks.append(f"`{call(name, thing)}`")
    blocks.append(DOCTEST.sub("", text).strip())
    skip = ()
    if name in SHARED:
        blocks.append(inspect.getdoc(SHARED[name]))
    elif inspect.isclass(thing) and issubclass(thing, Family):
        blocks.append("In all else it is like a [`Number`](#number).")
        skip = public.members(Family)
    if example := DOCTEST.search(text):
        blocks.append(f"```pycon\n{example[0]}\n```")
    if public.is_our_class(thing):
        named = public.parameters(thing) if public.is_called(name, thing) else ()
        said = " ".join([*blocks, *(f"`{each.partition('=')[0]}`" for each in named)])
        blocks.append("\n".join(member_lines(thing, said, skip)))
    return "\n\n".join(filter(None, blocks))


def names(module, groups=None):
    """Those in no group come last, so that a new name is never left out."""
    rest, sections = public.exports(module), []
    groups = {heading: each.split() for heading, each in (groups or {}).items()}
    ungrouped = [name for name in rest if not any(name in each for each in groups.values())]
    groups["Other names" if groups else f"`{module}`"] = ungrouped
    for heading, listed in groups.items():
        if listed := [name for name in listed if name in rest]:
            sections += [f"## {heading}", *(section(name, rest[name]) for name in listed)]
    return "\n\n".join(sections)


def hooks():
    lines = (
        f"- `{name}({', '.join(public.parameters(spec))})`: {prose(spec.__doc__)}"
        for name, spec in public.HOOKS.items()
    )
    return "\n".join(lines)


def reached():
    def nested(cls):
        return "".join(f"\n  {line}" for line in member_lines(cls, ""))

    return "\n".join(f"- `{path}`{nested(cls)}" for path, (cls, _) in public.REACHED.items())
