"""A plugin's pictures, from a template, a panel, a stylesheet and a card's face."""

import re

import pytest

from tabletop.rules.registry import Registry
from tabletop.testing import CheckFailed
from tabletop.testing.checker import Checker
from tests.site import Site

GAME = """
from tabletop import *
from tabletop.kit import *
from tests.kit.test_secrets import Piles

class Painted(Piles):
    id = "painted"
    lessons = (Lesson("End", "End it.", [["end"]]),)

    def face(self, card):
        return Face(card, picture="cards/ace.png")

    def scene(self, view, viewer):
        return [Cards(["a"])]

@hookimpl
def tabletop_rulesets():
    return [Painted]
"""
RULE = """
from tabletop import *

class Framed(HouseRule):
    id = name = "framed"
    template = "panel.html"

@hookimpl
def tabletop_house_rules():
    return [Framed]
"""


@pytest.fixture
def folder(tmp_path):
    files = {
        "painted.py": GAME,
        "cards/ace.png": "the game's",
        "cards/notes.txt": "private",
        "framed/__init__.py": RULE,
        "framed/panel.html": '<img alt="" src="cards/ace.png"><img src="/static/x/icon.png">',
        "framed/cards/ace.png": "the rule's",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def pictures(site, path):
    sources = re.findall(r'<img [^>]*src="([^"]*ace[^"]*)"', site.http.get(path).text)
    return [site.http.get(source).raise_for_status().text for source in sources]


def test_each_plugin_gets_its_own_picture_in_the_tables_edition(redis_url, folder):
    site = Site(redis_url, None, plugins_dir=str(folder))
    table = site.table(ruleset="painted", house_rules=["framed"])
    assert pictures(site, "/games/painted/lessons/1") == ["the game's"]
    (folder / "cards/ace.png").write_text("repainted")
    site = Site(redis_url, None, plugins_dir=str(folder))
    assert pictures(site, f"/tables/{table.id}") == ["the game's", "the rule's"]
    # Where a stylesheet's url("cards/ace.png") leads.
    assert site.http.get(f"/tables/{table.id}/styles/cards/ace.png").text == "the game's"


@pytest.mark.parametrize(
    "name", ["painted.py", "cards/notes.txt", "cards/%2e%2e/cards/ace.png", "x" * 300 + ".png"]
)
def test_nothing_but_a_picture_is_served(redis_url, folder, name):
    site = Site(redis_url, None, plugins_dir=str(folder))
    table = site.table(ruleset="painted")
    for path in (f"/tables/{table.id}/styles", "/games/painted"):
        assert site.http.get(f"{path}/{name}").status_code == 404


@pytest.mark.parametrize(
    ("source", "words"),
    [("art.png", "no such file"), ("https://example.com/a.png", "content security policy")],
)
def test_check_fails_a_picture_that_would_not_show(folder, source, words):
    (folder / "framed/panel.html").write_text(f'<img src="{source}">')
    checker = Checker(Registry.load(folder))
    checker.play(checker.runs("painted", 2, {}, [], range(1))[0])
    with pytest.raises(CheckFailed, match=words):
        checker.play(checker.runs("painted", 2, {}, ["framed"], range(1))[0])
