"""Nothing that the references show is ever lost. Running this module pins what is new.

Each line of surface.txt is a public thing, a colon, and the words that belong to it.
"""

import inspect
import re
from functools import cache
from pathlib import Path

import attrs
import pytest

import tabletop.kit
from tabletop.rules.options import options_class, options_schema
from tabletop.rules.registry import Registry
from tabletop.tables.events import TABLE_EVENTS
from tabletop.tables.refusals import STATUS_OF
from tests.docs import command_reference, http_reference, public

SURFACE = Path(__file__).with_name("surface.txt")
EVENTS = Path(__file__).with_name("events.txt")
"""The stored events' fields, which no page shows but every later version must read."""


def required(function):
    """In their order, as one word. A new optional parameter leaves it as it is."""
    names = (each for each in public.parameters(function) if each != "*" and "=" not in each)
    return f"({','.join(names)})"


def words_of(name, thing):
    if public.is_called(name, thing):
        yield required(thing)
        yield from (each.partition("=")[0] for each in public.parameters(thing) if "=" in each)
    yield from member_words(thing) if public.is_our_class(thing) else ()


def member_words(cls):
    for member in public.members(cls):
        yield member + (required(getattr(cls, member)) if public.is_method(cls, member) else "")


def python():
    for module in public.MODULES:
        for name, thing in public.exports(module).items():
            yield f"{module}.{name}", words_of(name, thing)
    for path, (cls, _) in public.REACHED.items():
        yield path, member_words(cls)
    for name, spec in public.HOOKS.items():
        yield f"hook {name}", inspect.signature(spec).parameters


def http():
    described = http_reference.openapi()
    schemas = described["components"]["schemas"]
    answers = {"Problem"}
    for route, operation in http_reference.operations(described):
        status, answer = http_reference.success(operation)
        answers.add(answer)
        takes = [each["name"] for each in operation["parameters"] if each["in"] == "query"]
        if body := operation.get("requestBody"):
            takes += schemas.get(http_reference.content(body), {}).get("properties", ())
        yield route, [*takes, f"->{status}", f"->{answer}"]
    for name in answers & schemas.keys():
        yield f"answer {name}", schemas[name].get("properties", ())
    yield "error codes", (f"{code}={status}" for code, status in STATUS_OF.items())


def commands():
    for name, command in command_reference.commands().items():
        flags = (
            f"{spelling}={each.envvar}" if each.envvar else spelling
            for each in command.params
            for spelling in (*each.opts, *each.secondary_opts)
        )
        yield f"tabletop {name}", flags


def shipped_rules():
    registry = Registry.load()
    return registry.rulesets | registry.house_rules


@cache
def surface():
    options = (
        (f"rules {id}", options_schema(options_class(rules))["properties"])
        for id, rules in shipped_rules().items()
    )
    return {key: set(words) for key, words in (*python(), *http(), *commands(), *options)}


def events():
    owners = {"kit": tabletop.kit.KitRuleset.events, "table": TABLE_EVENTS._names}
    owners |= {id: rules.events for id, rules in shipped_rules().items()}
    return {
        f"{owner} {cls.__event__.name} v{cls.__event__.version}": {
            f"({','.join(field.name for field in attrs.fields(cls))})"
        }
        for owner, classes in owners.items()
        for cls in classes
    }


def read(path):
    lines = (line.partition(":") for line in path.read_text("utf-8").splitlines())
    return {key: set(words.split()) for key, _, words in lines}


def lacking(wanted, found):
    """Whatever `wanted` has and `found` has not."""
    return {
        key: words - found.get(key, set())
        for key, words in wanted.items()
        if key not in found or words - found[key]
    }


def lost(pinned, present):
    """An event's old version is kept by a later one, which `@event` refuses without its upcasts."""

    def is_upcast(key):
        old = re.fullmatch(r"(.+ v)(\d+)", key)
        later = old and (each.removeprefix(old[1]) for each in present if each.startswith(old[1]))
        return old and any(int(version) > int(old[2]) for version in later)

    return {key: words for key, words in lacking(pinned, present).items() if not is_upcast(key)}


each_file = pytest.mark.parametrize(("path", "present"), [(SURFACE, surface), (EVENTS, events)])


@each_file
def test_nothing_is_lost(path, present):
    assert lost(read(path), present()) == {}


@each_file
def test_nothing_is_promised_by_accident(path, present):
    assert lacking(present(), read(path)) == {}, "Run python -m tests.promises.test_surface"


def test_a_lost_name_or_member_is_noticed():
    pinned = {"tabletop.Rng": {"below(bound)", "used"}, "tabletop.View": set()}
    present = {"tabletop.Rng": {"below(bound,more)", "used"}}
    assert lost(pinned, present) == {"tabletop.Rng": {"below(bound)"}, "tabletop.View": set()}


def test_an_event_may_change_only_with_a_later_version():
    pinned = {"dice rolled v1": {"(seat,pips)"}}
    assert lost(pinned, {"dice rolled v2": {"(seat,dice)"}}) == {}
    for changed in ({"dice rolled v1": {"(seat,dice)"}}, {"dice threw v2": {"(seat,pips)"}}):
        assert lost(pinned, changed) == pinned


if __name__ == "__main__":
    for path, now in [(SURFACE, surface()), (EVENTS, events())]:
        before = read(path)
        both = {key: before.get(key, set()) | now.get(key, set()) for key in before | now}
        lines = (" ".join([f"{key}:", *sorted(both[key])]) for key in sorted(both))
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
