import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tabletop.cli import main
from tests.examples.installing import install
from tests.testing import games

pytestmark = pytest.mark.slow


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games.py").write_text(
        "from tests.testing.games import tabletop_house_rules, tabletop_rulesets\n"
    )
    (tmp_path / "faulty.py").write_text("\nimport no_such_module\n")
    return tmp_path


def test_plugins_lists_what_loaded_and_why_the_rest_did_not(folder):
    (folder / "typo.py").write_text(
        "from tabletop import HouseRule, hookimpl\n"
        "class Typo(HouseRule): id = name = 'typo'; rulesets = ('rice',)\n"
        "@hookimpl\ndef tabletop_house_rules(): return [Typo]\n"
    )
    lines = [
        " ".join(line.split())
        for line in run("plugins", "--plugins-dir", folder).output.split("\n")
    ]
    assert "ruleset race: race" in lines
    assert "house rule ban: ban, for any game" in lines
    assert "house rule typo: typo, for rice (not installed)" in lines
    assert "bot general player (random, easy, casual, medium, strong), for any game" in lines
    assert "command arena" in lines
    assert (
        "FAILED ModuleNotFoundError: No module named 'no_such_module' (faulty.py, line 2)" in lines
    )


def test_check_passes_a_sound_game_with_the_options_given(folder):
    rule = ["--house-rule", "ban", "--option", "ban.strict=False", "--option", "goal = 9"]
    result = run("check", "race", *rule, "--games", 2, "--plugins-dir", folder)
    assert result.exit_code == 0
    # Two games for each of two seat counts, and one with the option that was left open.
    assert result.output.startswith("race with ban passes every check: 5 games, ")


def test_check_prints_the_seed_and_the_game(folder):
    result = run("check", "sametext", "--seed", 4, "--plugins-dir", folder)
    assert result.exit_code == 1
    assert games.BROKEN["sametext"][1] in result.output
    assert (
        "Seed 4, 2 seats.\nThe shortest game found that shows it:\n    1. seat 0" in result.output
    )


def test_check_warns_of_a_plugin_that_it_could_not_load(folder):
    result = run("check", "race", "--games", 1, "--plugins-dir", folder)
    assert result.exit_code == 0
    assert "Warning: faulty did not load, so it was not checked" in result.output


def test_check_does_not_pass_another_plugin_with_the_same_id(folder):
    (folder / "mine.py").write_text(
        "from tabletop import HouseRule, hookimpl\n"
        "class Mine(HouseRule): id = name = 'reserves'\n"
        "@hookimpl\ndef tabletop_house_rules(): return [Mine]\n"
    )
    result = run("check", "focus-stacks", "--house-rule", "reserves", "--plugins-dir", folder)
    assert result.exit_code == 1
    assert "the id reserves is already taken by focus_stacks" in result.output


def test_check_says_when_it_could_not_look_for_leaks(folder):
    assert "no `sample`" in run("check", "unsampled", "--plugins-dir", folder).output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["rice"], "faulty did not load"),
        (["race", "--house-rule", "no-diagonals"], "is for focus-stacks, not race"),
        (["race", "--option", "goal"], "is not NAME=VALUE"),
        (["race", "--option", "goal=many"], "goal must be a whole number"),
        (["race", "--option", "ban.strict=true"], "is not a --house-rule"),
        (["race", "--seats", "9"], "takes 2 to 3 seats"),
    ],
)
def test_check_explains_what_it_cannot_play(folder, arguments, words):
    result = run("check", *arguments, "--plugins-dir", folder)
    assert result.exit_code != 0
    assert words in result.output


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        (["--ruleset", "focus-stacks"], "my-idea: My idea, for focus-stacks"),
        (["--game"], "my-idea: My idea"),
    ],
)
def test_a_new_plugin_passes_its_tests_dropped_in_or_installed(tmp_path, flags, line):
    project = tmp_path / "plugins" / "my-idea"
    assert run("new-plugin", project, *flags).exit_code == 0

    tested = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", project],
        env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "2 passed" in tested.stdout, tested.stdout
    for plugins_dir in (project, project.parent):
        assert line in run("plugins", "--plugins-dir", plugins_dir).output

    site = install(project, tmp_path)
    listed = subprocess.check_output(
        [sys.executable, "-m", "tabletop.cli", "plugins"],
        env={**os.environ, "PYTHONPATH": str(site)},
        text=True,
    )
    assert "my_idea (tabletop-my-idea 0.1.0)" in listed
    assert line in listed
    written = {path.name for path in (project / "my_idea").glob("*.*")}
    assert {path.name for path in (site / "my_idea").glob("*.*")} == written


def test_a_name_is_taken_as_people_type_it(tmp_path):
    run("new-plugin", tmp_path / "No_Corners please")
    listed = run("plugins", "--plugins-dir", tmp_path).output
    assert "no-corners-please: No corners please, for any game" in listed


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["2-fast"], "starts with a letter"),
        (['say"what'], "letters, digits and hyphens"),
        (["."], "letters, digits and hyphens"),
        (["random"], "Python already uses"),
        (["class"], "Python already uses"),
        (["reserves"], "already taken"),
        (["mine"], "already exists"),
        (["mine/inside"], "Cannot write"),
        (["fine", "--ruleset", "chess"], "No ruleset called chess"),
        (["fine", "--ruleset", "focus-stacks", "--game"], "leave it out"),
    ],
)
def test_new_plugin_refuses_and_writes_nothing(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("precious")
    result = run("new-plugin", *arguments)
    assert result.exit_code != 0
    assert words in result.output
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
