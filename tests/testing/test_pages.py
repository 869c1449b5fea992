import pytest

from tabletop.rules.loading import Plugin
from tabletop.rules.registry import Registry
from tabletop.testing import CheckFailed
from tabletop.testing.checker import Checker
from tests.testing.games import Race


def play(tmp_path, **texts):
    for attribute, text in texts.items():
        (tmp_path / attribute).write_text(text)
    drawn = type("Drawn", (Race,), {name: str(tmp_path / name) for name in texts})
    drawn.__module__ = __name__
    checker = Checker(Registry([Plugin("drawn", "test", (drawn,))]))
    return [checker.play(trial) for trial in checker.trials("race", 2, {}, [], range(1))]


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


def test_a_manual_needs_a_title(tmp_path):
    with pytest.raises(CheckFailed, match="must be a title"):
        play(tmp_path, manual="Add numbers.")
