import pytest

from tabletop import Viewer
from tabletop.rules.edition_store import EditionStore
from tabletop.rules.editions import read_folder
from tabletop.rules.errors import PluginError
from tabletop.rules.registry import Registry
from tests.rules.helpers import started
from tests.tables.games import Counting

IMPORTS = "from tabletop import *\n"
HOOK = "@hookimpl\ndef tabletop_house_rules(): return [Rule]\n"


def source(id, declarations="pass", hook=HOOK):
    return f"{IMPORTS}class Rule(HouseRule):\n    id = name = {id!r}\n    {declarations}\n{hook}"


def load(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Registry(EditionStore(read_folder(folder)).newest())


def test_files_packages_and_projects_are_loaded_and_nothing_else(tmp_path):
    registry = load(
        tmp_path,
        {
            "random.py": source("file"),
            "bundle/__init__.py": f"{IMPORTS}from .inner import Rule\n{HOOK}",
            "bundle/inner.py": source("package", hook=""),
            "my-project/pyproject.toml": "",
            "my-project/setup.py": "raise SystemExit",
            "my-project/tests/__init__.py": "",
            "my-project/my_package/__init__.py": source("project"),
            "_draft.py": "raise SystemExit",
            "notes.txt": "",
            "old/rule.py": source("old"),
        },
    )
    assert list(registry.house_rules) == ["package", "project", "file"]
    assert [plugin.error for plugin in registry.plugins] == [None] * 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def (", "SyntaxError"),
        ("\n1 / 0", "ZeroDivisionError: division by zero (bad.py, line 2)"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "adds nothing"),
        (source("bad", hook=HOOK.replace("rules", "rule")), "unknown hook, tabletop_house_rule"),
        (source("bad", hook=HOOK.replace("[Rule]", "[int]")), "must list subclasses of HouseRule"),
        (source("Bad Rule"), "must be lower-case"),
        (source("bad", "rulesets = ('race')"), "Rule.rulesets must be a tuple"),
        (source("bad", "events = (Action)"), "Rule.events must be a tuple"),
        (source("bad", "events = (Action,)"), "not declared with @event"),
        (source("bad", "marks = 'XO'"), "Rule.marks must be a method"),
        (source("bad", "def marks(self, state): pass"), "If it is your own, rename it"),
        (source("bad", "template = {'a': 1}"), "Rule.template must be the name of a file"),
        (source("bad", "del name"), "does not define name"),
        (
            source("bad", hook=HOOK.replace("house_rules", "rulesets")).replace(
                "HouseRule", "Ruleset"
            ),
            "does not define decide, describe, evolve, initial, legal, outcome, view",
        ),
        (source("good"), "the id good is already taken"),
    ],
)
def test_a_broken_plugin_says_why_and_harms_no_other(tmp_path, text, words):
    registry = load(tmp_path, {"a.py": source("good"), "bad.py": text, "c.py": source("last")})
    assert words in registry.plugins[1].error
    assert list(registry.house_rules) == ["good", "last"]


def test_a_plugin_that_fails_adds_none_of_its_parts(tmp_path):
    text = source("half") + "@hookimpl\ndef tabletop_bots(): raise OSError\n"
    assert load(tmp_path, {"half.py": text}).house_rules == {}


def test_marks_are_drawn_whatever_their_parameters_are_called(tmp_path):
    marks = "def marks(self, state, seat): return [Mark('c4', 'A well')]"
    rule = load(tmp_path, {"a.py": source("well", marks)}).house_rules["well"]
    assert [mark.pick for mark in started(Counting, rule).marks(Viewer())] == ["c4"]


def test_a_value_on_self_that_hides_a_function_is_named():
    class Crosses(Counting):
        def __init__(self, options, seats):
            super().__init__(options, seats)
            self.marks = "XO"

    with pytest.raises(PluginError, match=r"self\.marks hides the function marks"):
        started(Crosses)
