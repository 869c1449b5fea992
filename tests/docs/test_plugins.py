"""The tutorial is followed as a reader would, and the reference names all that is public."""

import inspect
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path
from typing import get_args

import attrs
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

import tabletop
import tabletop.kit
import tabletop.testing
from tabletop.cli import main
from tabletop.rules import hooks
from tabletop.rules.events import EventTypes
from tabletop.testing.faults import Check

PAGE = Path(__file__).parents[2] / "docs" / "plugin-reference.md"
TEXT = PAGE.read_text(encoding="utf-8")
PUBLIC = {
    name: getattr(module, name)
    for module in (tabletop, tabletop.testing)
    for name in module.__all__
}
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


def run(command):
    program, *arguments = shlex.split(command)
    if program == "pytest":
        environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        python = [sys.executable, "-m", "pytest", *arguments]
        done = subprocess.run(python, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
        return done.stdout
    assert program == "tabletop"
    if arguments[0] == "serve":  # Only its flags are checked; tests/examples plays on a server.
        arguments.append("--help")
    result = CliRunner(env={"TABLETOP_REDIS_URL": None}).invoke(main, arguments)
    assert result.exit_code == 0, (command, result.output, result.exception)
    return result.output


def follow(page):
    """Write the page's files and run its commands, and give all that they print."""
    printed = []
    for block in MarkdownIt().parse(page):
        if block.info == "sh":
            printed += map(run, block.content.splitlines())
        elif block.type == "fence":
            Path(block.content.split()[1]).write_text(block.content, encoding="utf-8")
    return "".join(printed)


@pytest.mark.slow
def test_the_tutorial_works_from_top_to_bottom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output = follow(PAGE.with_name("plugins.md").read_text(encoding="utf-8")) + follow(TEXT)
    assert "focus-stacks with wells passes every check" in output
    assert "Warning" not in output
    assert "no-retreat: No retreat, for focus-stacks" in output
    assert "2 passed" in output
    assert "high-die with second-chance passes every check" in output
    assert "no `sample`" not in output
    assert int(re.search(r"Score by bot\n +cautious +(\d+)%", output)[1]) > 50
    rolled = runpy.run_path("upcast.py")["Rolled"]
    assert EventTypes({"": [rolled]}).load(("rolled", 1, {"seat": 1, "pips": 4})) == rolled(1, (4,))


def words_in_code(text):
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))


def section(name, text=TEXT):
    return re.search(
        rf"^### (?:\w+(?:,| and) )*{name}(?:(?:,| and) \w+)*\n(.*?)(?=^##|\Z)",
        text,
        re.MULTILINE | re.DOTALL,
    )[1]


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


def test_every_hook_name_and_check_is_documented():
    specs = {name for name, spec in vars(hooks).items() if hasattr(spec, "tabletop_spec")}
    assert "tabletop_rulesets" in specs
    headings = set(re.findall(r"^### (\w+)", TEXT, re.MULTILINE))
    assert {*specs, *PUBLIC, *get_args(Check)} - words_in_code(TEXT) - headings == set()


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - {"hookimpl", "View", "Event"}))
def test_every_member_is_documented_under_its_owner(name):
    text = section(name)
    if name == "HouseRule":
        text += section("Ruleset")
    if name == "check":
        text += TEXT.partition("\n## Testing\n")[2].partition("###")[0]
    assert members(PUBLIC[name]) - words_in_code(text) == FOR_THE_CORE.get(name, set())


@pytest.mark.parametrize("name", tabletop.kit.__all__)
def test_every_name_of_the_kit_is_documented_with_its_members(name):
    text, thing = PAGE.with_name("kit.md").read_text(encoding="utf-8"), getattr(tabletop.kit, name)
    assert name in words_in_code(text) or f"### {name}\n" in text
    if inspect.isclass(thing):
        own = members(thing) - (members(tabletop.Ruleset) if name == "KitRuleset" else set())
        assert own - words_in_code(section(name, text)) == set()
