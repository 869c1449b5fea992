"""The public surface is exactly what surface.txt lists. A line there is kept for ever."""

import inspect
import re
from pathlib import Path

import attrs
import click

import focus_icehouse
import focus_stacks
import tabletop
import tabletop.kit
import tabletop.testing
from tabletop import HouseRule
from tabletop.cli import main
from tabletop.rules import hooks
from tabletop.rules.options import options_class, options_schema
from tabletop.rules.registry import Registry
from tabletop.tables.events import TABLE_EVENTS
from tabletop.tables.refusals import STATUS_OF
from tabletop.web.api.openapi import document, operations_of
from tests.site import offline_app

PINNED = Path(__file__).with_name("surface.txt")
EVENT = re.compile(r"(.* event \S+) v(\d+)")
FOR_THE_CORE = {
    "Game": {
        "chosen",
        "editions",
        "event_types",
        "partnerships",
        "removed",
        "scene",
        "seat_names",
        "teams",
    },
    "Position": {"forget"},
}


EXPORTS = [(game, name) for game in (focus_stacks, focus_icehouse) for name in game.__all__]
FOR_THE_GAME = {
    "Card": {"letters", "count", "is_wild", "focus_colours", "cancels"},
    "Play": {"target"},
    "Pyramid": {"words", "parse", "resized"},
}
"""Members of public classes that are private, and so neither documented nor kept."""


def public_members(thing):
    if inspect.isfunction(thing):
        return set(inspect.signature(thing).parameters)
    if not inspect.isclass(thing):
        return set()
    own = {*vars(thing), *inspect.get_annotations(thing)}
    own -= set(dir(HouseRule)) if issubclass(thing, HouseRule) else set()
    return {name for name in own if name[0] != "_"} - FOR_THE_GAME.get(thing.__name__, set())


def members(thing):
    """A function's parameters; a class's attributes, those set on its instances included."""
    if inspect.isfunction(thing):
        return set(inspect.signature(thing).parameters)
    found = {field.name for field in attrs.fields(thing)} if attrs.has(thing) else set()
    for cls in thing.__mro__:
        if cls.__module__.startswith("tabletop"):
            found |= {*vars(cls), *inspect.get_annotations(cls)}
            found |= set(re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", inspect.getsource(cls)))
    return {name for name in found if not name.startswith("_")}


def parameters(function):
    """One entry for each, with its position, so that adding an optional one only adds a line."""
    found = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(found):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else position
        yield f"({place}: {parameter.name}{'' if parameter.default is parameter.empty else '?'})"


def names():
    for module in (tabletop, tabletop.kit, tabletop.testing):
        for name in module.__all__:
            thing, path = getattr(module, name), f"name {module.__name__}.{name}"
            yield path
            if not getattr(thing, "__module__", "").startswith("tabletop"):
                continue
            made_by_authors = ("Rng", "Match", "SetupError")
            if inspect.isfunction(thing) or attrs.has(thing) or name in made_by_authors:
                yield from (path + parameter for parameter in parameters(thing))
            if inspect.isclass(thing):
                inherited = members(tabletop.Ruleset) if name == "KitRuleset" else set()
                for member in members(thing) - inherited - FOR_THE_CORE.get(name, set()):
                    yield f"{path}.{member}"
                    method = getattr(thing, member, None)
                    if inspect.isfunction(method) or inspect.ismethod(method):
                        yield from (f"{path}.{member}{each}" for each in parameters(method))
    yield from (f"hook {name}" for name in vars(hooks) if name.startswith("tabletop_"))


def game_names():
    for game, name in EXPORTS:
        thing, path = getattr(game, name), f"name {game.__name__}.{name}"
        yield path
        # Authors are given cards, and never make one.
        if inspect.isfunction(thing) or (attrs.has(thing) and name != "Card"):
            yield from (path + parameter for parameter in parameters(thing))
        for member in public_members(thing) if inspect.isclass(thing) else ():
            yield f"{path}.{member}"
            method = getattr(thing, member, None)
            if inspect.isfunction(method) or inspect.ismethod(method):
                yield from (f"{path}.{member}{each}" for each in parameters(method))


def http():
    app = offline_app()
    described = document(app.extensions["service"], operations := operations_of(app))
    schemas = described["components"]["schemas"]
    for op in operations:
        route = f"route {op.method} " + re.sub(r"<(?:int:)?(\w+)>", r"{\1}", op.path)
        yield f"{route} -> {op.status} {op.answer}"
        if op.takes and attrs.has(op.takes):
            takes = schemas.get(op.takes.__name__, {}).get(
                "properties", attrs.fields_dict(op.takes)
            )
            yield from (f"{route} takes {name}" for name in takes)
    for name in {"Problem", *(op.answer for op in operations)} & schemas.keys():
        yield from (f"answer {name}.{field}" for field in schemas[name].get("properties", ()))
    yield from (f"code {code} {status}" for code, status in STATUS_OF.items())


def commands():
    context = click.Context(main)
    for name in main.list_commands(context):
        yield f"command {name}"
        for parameter in main.get_command(context, name).params:
            for spelling in (*parameter.opts, *parameter.secondary_opts):
                yield f"command {name} {spelling} {parameter.envvar or ''}".strip()


def stored():
    def events(classes):
        for cls in classes:
            fields = " ".join(field.name for field in attrs.fields(cls))
            yield f"event {cls.__event__.name} v{cls.__event__.version} {fields}".strip()

    registry = Registry.load()
    yield from (f"kit {line}" for line in events(tabletop.kit.KitRuleset.events))
    yield from (f"table {line}" for line in events(TABLE_EVENTS._names))
    for id, rules in (registry.rulesets | registry.house_rules).items():
        options = (f"option {name}" for name in options_schema(options_class(rules))["properties"])
        yield from (f"rules {id} {line}".strip() for line in ("", *options, *events(rules.events)))


def surface():
    return {*names(), *game_names(), *http(), *commands(), *stored()}


def lost(pinned, present):
    """An event's old version is kept by a later one, which `@event` refuses without its upcasts."""
    versions = dict(found.groups() for found in map(EVENT.match, present) if found)

    def is_upcast(line):
        found = EVENT.match(line)
        return found and int(found[2]) < int(versions.get(found[1], 0))

    return {line for line in pinned - present if not is_upcast(line)}


def test_nothing_public_is_lost():
    assert lost(set(PINNED.read_text().splitlines()), surface()) == set()


def test_an_event_may_change_only_with_a_later_version():
    pinned = {"rules dice event rolled v1 seat pips"}
    assert lost(pinned, {"rules dice event rolled v2 seat dice"}) == set()
    for changed in ("rules dice event rolled v1 seat dice", "rules dice event threw v2 seat pips"):
        assert lost(pinned, {changed}) == pinned


def test_nothing_becomes_public_by_accident():
    assert sorted(surface() - set(PINNED.read_text().splitlines())) == []


if __name__ == "__main__":
    # For new names. Only `test_nothing_public_is_lost` decides what may go.
    pinned = set(PINNED.read_text().splitlines())
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned | surface())))
