"""docs/game-names.md is followed as a reader would, and names all that the games export."""

import inspect
import re

import pytest

import focus_icehouse
import focus_stacks
from tabletop import HouseRule
from tests.docs.test_plugins import PAGE, follow, words_in_code
from tests.servers import ROOT

TEXT = PAGE.with_name("game-names.md").read_text(encoding="utf-8")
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


@pytest.mark.slow
def test_the_examples_pass_their_checks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-plugins").mkdir()
    output = follow(TEXT)
    assert output.count("passes every check") == 2
    assert "Warning" not in output


@pytest.mark.parametrize(("game", "name"), EXPORTS)
def test_every_name_is_documented_with_its_members(game, name):
    about = re.search(rf"^### {name}\n(.*?)(?=^##)", TEXT, re.MULTILINE | re.DOTALL)
    text = about[1] if about else "".join(re.findall(rf"`{name}\b.*", TEXT))
    assert text
    assert public_members(getattr(game, name)) - words_in_code(text) == set()


def test_the_phrases_are_those_of_the_boards():
    boards = "".join(file.read_text("utf-8") for file in ROOT.glob("plugins/*/drawing/*.html"))
    rows = re.findall(r"^\| (`.*?) \|", TEXT.partition("\n## Phrases\n")[2], re.MULTILINE)[1:]
    assert set(re.findall("`(.+?)`", "".join(rows))) == set(re.findall(r'phrase\("(.+?)"', boards))
