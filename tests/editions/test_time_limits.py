"""A rule that never returns. The limit is shortened, and nothing here is timed."""

import sys
import time

import pytest

from tabletop import Rng, Viewer
from tabletop.rules import overruns, watchdog
from tabletop.rules.errors import PluginError, PluginOverran
from tabletop.rules.game import MAX_OVERRUNS
from tests.editions import plugins
from tests.editions.plugins import edit
from tests.hosting.helpers import client, processes, tabletop
from tests.rules.helpers import registry_of
from tests.servers import Server, Table, eventually
from tests.site import refusal
from tests.tables.games import Counting


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(watchdog, "LIMIT", 0.15)
    with watchdog.running():
        yield
    overruns.known.clear()


def spin():
    while True:
        pass


def swallow(kind):
    while True:
        try:
            spin()
        except kind:
            continue


def position_that(misbehave):
    calls = []

    class Endless(Counting):
        def decide(self, state, seat, action, rng):
            calls.append(action)
            misbehave()

    return registry_of(Endless).new_game("counting")[0].start(Rng(0))[0], calls


@pytest.mark.parametrize(
    "misbehave",
    [spin, lambda: time.sleep(600), lambda: swallow(Exception), lambda: swallow(BaseException)],
)
def test_a_call_is_ended_and_not_run_again(hurried, misbehave):
    position, calls = position_that(misbehave)
    for _ in range(2):
        with pytest.raises(PluginOverran, match="counting failed: decide ran for over"):
            position.play(0, "1", Rng(0))
    assert (calls, position.view(Viewer())["total"]) == (["1"], 0)


def test_a_function_that_keeps_overrunning_is_no_longer_called(hurried):
    position, calls = position_that(spin)
    for action in position.legal(0):
        with pytest.raises(PluginOverran):
            position.play(0, action.text, Rng(0))
    assert len(calls) == MAX_OVERRUNS


def test_many_quick_calls_are_not_one_long_one(hurried):
    position, _ = position_that(spin)
    until = time.process_time() + 0.5
    while time.process_time() < until:
        assert position.view(Viewer())["total"] == 0


def test_exit_is_a_failure_like_any_other():
    with pytest.raises(PluginError, match="decide raised SystemExit"):
        position_that(sys.exit)[0].play(0, "1", Rng(0))


def test_check_names_an_endless_rule(hurried, tmp_path):
    edit(plugins.write(tmp_path) / "twos.py", ("return self.memory +", "while True: self.memory +"))
    result = tabletop("check", "adding", "--house-rule", "twos", "--plugins-dir", tmp_path)
    assert (result.exit_code, "twos failed: remember ran for over" in result.output) == (1, True)


STUBBORN = """
        open(CALLS, "a").write(".")
        while action == "9":
            pass
        while action == "2":
            __import__("time").sleep(0.01)
        return [Added(int(action))]"""
SWALLOWING = """
        while True:
            with __import__("contextlib").suppress(BaseException):
                __import__("time").sleep(600)
"""


def test_a_server_refuses_the_request_in_every_process_and_plays_on(tmp_path):
    folder, calls = plugins.write(tmp_path / "plugins"), tmp_path / "calls"
    stubborn = STUBBORN.replace("CALLS", repr(str(calls)))
    edit(folder / "adding.py", ("\n        return [Added(int(action))]", stubborn))
    edit(folder / "a_bot.py", ("        return Plan", SWALLOWING + "        return Plan"))
    with Server(tmp_path / "server", "--plugins-dir", folder, "--web-processes", 2) as server:
        worker = eventually(lambda: processes(server, "worker"))
        stuck = server.table(["bot:twoer", "human"], "adding")
        table = Table.create(client(server.url), ruleset="adding")
        for action in "9" * 8 + "2" * 2:
            answer = table.post(0, "actions", action=action, version=3)
            assert refusal(answer) == (500, "plugin-failed")
            assert "adding failed: decide ran for over" in answer.json()["detail"]
        assert calls.read_text() == ".."
        assert table.play(0, "1")["view"] == {"total": 1}
        assert "would not stop" in eventually(lambda: stuck.seen()["notices"])[0]
        assert server.table(["bot:random", "human"]).await_turn(1)["legal"]
        assert processes(server, "worker") != worker
