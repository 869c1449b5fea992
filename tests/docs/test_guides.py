"""Each guide is followed as its reader would follow it."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from tabletop.cli import main
from tabletop.rules.events import EventTypes
from tabletop.testing import Match
from tests.servers import ROOT, Server


def blocks(page, *languages):
    parsed = MarkdownIt().parse((ROOT / "docs" / page).read_text("utf-8"))
    return [block for block in parsed if block.info in languages]


def run(command):
    program, *arguments = shlex.split(command)
    if program == "pytest":
        environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        python = [sys.executable, "-m", "pytest", *arguments]
        done = subprocess.run(python, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
        return done.stdout
    assert program == "tabletop"
    if arguments[0] == "serve":  # Only its flags are checked here.
        arguments.append("--help")
    result = CliRunner(env={"TABLETOP_REDIS_URL": None}).invoke(main, arguments)
    assert result.exit_code == 0, (command, result.output, result.exception)
    return result.output


def follow(page):
    """Write the page's files and run its commands, and give all that they print."""
    printed = []
    for block in blocks(page, "sh", "python"):
        if block.info == "sh":
            printed += map(run, block.content.splitlines())
        else:
            Path(block.content.split()[1]).write_text(block.content, encoding="utf-8")
    return "".join(printed)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_write_a_house_rule():
    output = follow("plugins.md")
    assert "no-retreat: No retreat, for focus-stacks" in output
    assert "2 passed" in output
    assert re.findall(r"with (\w+) passes every check", output) == ["wells", "recruits"]
    assert "Warning" not in output


def test_write_a_game():
    Path("my-plugins").mkdir()
    output = follow("kit.md")
    assert "high-die with second-chance passes every check" in output
    assert "Warning" not in output
    assert "no `sample`" not in output
    assert int(re.search(r"Score by bot\n +cautious +(\d+)%", output)[1]) > 50


@pytest.mark.slow
def test_measure_a_rule_and_train_the_bots():
    Path("examples").symlink_to(ROOT / "examples")
    measure, balance = (block.content for block in blocks("../plugins/lab/README.md", "sh"))
    assert "lake" in run(f"{measure} --bot random --games 2 --processes 1").lower()
    assert "head_start" in run(f"{balance} --bot random --games 2 --processes 1")
    train = blocks("bots.md", "sh")[0].content
    assert "games" in run(f"{train} --minutes 0.01 --processes 1 --data-dir games")


def test_change_a_plugin():
    follow("editions.md")
    rolled = runpy.run_path("upcast.py")["Rolled"]
    assert EventTypes({"": [rolled]}).load(("rolled", 1, {"seat": 1, "pips": 4})) == rolled(1, (4,))


def test_bring_your_own_deck():
    match = Match("focus-icehouse", options={"deck": blocks("decks.md", "text")[0].content})
    assert match.view()["deck_size"] == 28


def test_run_a_server(tmp_path):
    script = "".join(block.content for block in blocks("hosting.md", "sh"))
    _, without, *upkeep = script.replace("--older-than 90", "--older-than 0").splitlines()
    with Server(tmp_path, *shlex.split(without)[2:]) as server:
        table, finished = server.table(), server.table()
        assert finished.post(0, "resign").status_code == 200
        assert server.http.get("/api/ratings/focus-stacks").status_code == 404
        assert "Moved 1 table" in "".join(map(run, upkeep))
        assert server.http.get(finished.path).json()["status"] == "finished"
    with Server(tmp_path, "--data-dir", "new-games") as server:
        assert server.http.get(table.path).json()["status"] == "playing"
        assert server.http.get("/api/ratings/focus-stacks").status_code == 200


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="no curl or no jq")
def test_play_from_a_program(server):
    script = blocks("api.md", "sh")[0].content
    environment = os.environ | {"SERVER": server.url, "no_proxy": "127.0.0.1"}
    assert subprocess.check_output(["sh", "-c", script], env=environment, text=True) == "[0]\n"
