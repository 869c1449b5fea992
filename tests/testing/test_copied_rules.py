"""A stranger can write whatever is shipped: each house rule works from a plugins folder."""

import ast
import inspect
import re
from itertools import islice
from pathlib import Path

import pytest

import focus_icehouse
import focus_stacks
from tabletop import Rng, Viewer
from tabletop.rules.registry import Registry
from tabletop.service.drawing import draw_board, draw_panels, file_of

GAMES = {module.__name__: module for module in (focus_stacks, focus_icehouse)}
RULES = [rule for module in GAMES.values() for rule in module.tabletop_house_rules()]
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def seen_in_a_game(registry, ruleset, id):
    game, rng = registry.new_game(ruleset, house_rules=[id])[0], Rng(1)
    position, events = game.start(rng)
    while not position.outcome:
        seat = position.to_act[0]
        viewer, legal = Viewer(seat), position.legal(seat)
        given = game, position.view(viewer), seat, legal, ["", ""]
        drawn = draw_board(*given), *draw_panels(*given).values()
        yield given[1:], drawn, position.marks(viewer), game.describe(events, viewer)
        position, events = position.play(seat, rng.choice(legal).text, rng)


@each_rule
def test_a_copy_with_another_id_plays_and_draws_the_same(rule, tmp_path):
    source = Path(inspect.getfile(rule))
    for file in source.parent.glob(f"{source.stem}.*"):
        text = file.read_text("utf-8").replace(f'id = "{rule.id}"', 'id = "mine"')
        (tmp_path / file.name).write_text(text, "utf-8")
    registry = Registry.load(tmp_path)
    assert Path(inspect.getfile(registry.house_rules["mine"])).parent == tmp_path
    shipped, copy = (
        list(islice(seen_in_a_game(registry, rule.rulesets[0], id), 25)) for id in (rule.id, "mine")
    )
    assert copy == shipped


@each_rule
def test_it_imports_only_what_its_game_exports(rule):
    nodes = ast.walk(ast.parse(Path(inspect.getfile(rule)).read_text("utf-8")))
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0
            if game := GAMES.get(node.module.partition(".")[0]):
                assert {alias.name for alias in node.names} <= set(game.__all__)


@pytest.mark.parametrize("ruleset", [r for m in GAMES.values() for r in m.tabletop_rulesets()[:1]])
def test_no_board_names_a_house_rule(ruleset):
    # Classic Focus has reserves of its own, which these files draw.
    classic = ("classic.html", "squares.html", "pieces.html")
    for file in file_of(ruleset, "template").parent.iterdir():
        words = ["hill", "swap", "stash", "part", *([] if file.name in classic else ["reserve"])]
        assert re.findall(rf"\b(?:{'|'.join(words)})", file.read_text("utf-8")) == [], file.name
