import pytest

from tabletop import HouseRule
from tabletop.rules import watchdog
from tabletop.rules.errors import PluginOverran
from tabletop.rules.loading import Plugin
from tabletop.rules.registry import Registry
from tabletop.service.drawing import draw_board, draw_panels
from tabletop.testing import CheckFailed
from tabletop.testing.checker import Checker
from tests.testing.games import Race


def play(tmp_path, **texts):
    for attribute, text in texts.items():
        (tmp_path / attribute).write_text(text)
    drawn = type("Drawn", (Race,), {name: str(tmp_path / name) for name in texts})
    drawn.__module__ = __name__
    checker = Checker(Registry([Plugin("drawn", "test", (drawn,))]))
    return [checker.play(run) for run in checker.runs("race", 2, {}, [], range(1))]


def test_a_sound_board_passes(tmp_path):
    template = """<p>{{ players[0] }} says style="" is <b>text</b></p>
        <i data-pick="1" aria-label="One"></i><button data-pick="2">Two</button>"""
    assert play(tmp_path, template=template, manual="# Race\n")[0].finished


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ('<p STYLE="color: red">', "<p style=...>"),
        ("<style>p {}</style>", "<style>"),
        ("<svg><script>go()</script></svg>", "<script>"),
        ('<a onclick="go()">', "<a onclick=...>"),
        ("{{ players[0] | safe }}", "marked safe"),
        ('<g data-pick="1"/>', "needs an aria-label"),
        ("{{ view.missing }}", "no attribute 'missing'"),
        ("{% if seat is none %}{{ oops }}{% endif %}", "'oops' is undefined"),
        ("{% if not players[0] %}{{ oops }}{% endif %}", "before the first action"),
        ("{% if view.total >= options.goal %}{{ oops }}{% endif %}", "'oops' is undefined"),
        ("{% if legal and seat == 1 %}{{ oops }}{% endif %}", "1. seat 0"),
        ("{% if %}", "TemplateSyntaxError"),
    ],
)
def test_a_faulty_board_fails(tmp_path, template, words):
    with pytest.raises(CheckFailed) as raised:
        play(tmp_path, template=template)
    assert words in str(raised.value)


def with_rule(tmp_path, panel=None, **members):
    (tmp_path / "board").write_text(
        "{% call phrase('goal', 7) %}First  to\n30 &amp; up.{% endcall %}"
    )
    if panel is not None:
        (tmp_path / "panel").write_text(panel)
        members["template"] = str(tmp_path / "panel")
    here = {"__module__": __name__}
    drawn = type("Drawn", (Race,), {"template": str(tmp_path / "board"), **here})
    rules = [
        type("Rule", (HouseRule,), {"id": id, "name": id, **members, **here}) for id in ("a", "b")
    ]
    checker = Checker(Registry([Plugin("drawn", "test", (drawn,), tuple(rules))]))
    return checker, checker.runs("race", 2, {}, ["a", "b"], range(1))[0]


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"panel": "<style>p {}</style>"}, "The panel of a has a <style>"),
        ({"panel": '<g data-pick="1"/>'}, "needs an aria-label"),
        ({"panel": "{% if finished %}{{ oops }}{% endif %}"}, "a failed: its template raised"),
        ({"template": "lost.html"}, "lost.html does not exist"),
        ({"stylesheet": "lost.css"}, "lost.css does not exist"),
        ({"reword": lambda self, phrase: None}, "a failed: reword must give a string"),
        ({"reword": lambda self, phrase: phrase.view["odds"]}, "a failed: reword raised KeyError"),
    ],
)
def test_a_house_rule_that_draws_badly_fails(tmp_path, members, words):
    checker, run = with_rule(tmp_path, **members)
    with pytest.raises(CheckFailed) as raised:
        checker.play(run)
    assert words in str(raised.value)


def test_each_rule_rewords_in_turn_and_its_words_stay_text(tmp_path):
    _, run = with_rule(tmp_path, reword=lambda self, p: f"{p.text} <{self.id}{p.subject}>")
    html = draw_board(run.game, {}, 0, (), ["", ""])
    assert html == "First to 30 &amp; up. &lt;a7&gt; &lt;b7&gt;"


def test_a_panel_that_is_blank_is_left_out(tmp_path):
    assert draw_panels(with_rule(tmp_path, " \n")[1].game, {}, 0, (), ["", ""]) == {}


def test_a_panel_that_fails_is_reported_and_the_others_are_drawn(tmp_path):
    game, errors = with_rule(tmp_path, "B")[1].game, []
    game.chosen[0].rule.template = "lost.html"
    assert draw_panels(game, {}, 0, (), ["", ""], failed=errors.append) == {"b": "B"}
    assert [error.plugin for error in errors] == ["a"]


def test_a_rule_that_rewords_for_ever_is_named_and_not_the_board(tmp_path):
    def reword(self, phrase):
        while True:
            pass

    game = with_rule(tmp_path, reword=reword)[1].game
    with watchdog.running(), pytest.raises(PluginOverran, match="a failed: reword ran"):
        draw_board(game, {"endless": True}, 0, (), ["", ""])


def test_a_manual_needs_a_title(tmp_path):
    with pytest.raises(CheckFailed, match="must be a title"):
        play(tmp_path, manual="Add numbers.")
