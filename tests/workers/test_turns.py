"""Bots, through a real worker."""

import re
import textwrap
import time
from math import inf

import psutil
import pytest
from rq.timeouts import JobTimeoutException

from tabletop.service import deadline
from tabletop.storage.outbox import Outbox
from tabletop.storage.store import Store
from tabletop_workers import turns
from tabletop_workers.monitor import MonitoredTimeout, monitoring
from tests.servers import Server, eventually

FAULTY_BOTS = """
    import os, sys, time
    from tabletop import Bot, Plan, hookimpl

    class Faulty(Bot):
        name = "faulty bot"
        levels = ("raising", "cheating", "exiting", "sleeping")

        def think(self, sight, rng, seconds):
            if self.level == "exiting":
                sys.exit()
            if self.level == "sleeping":
                print("asleep in", os.getpid(), flush=True)
                time.sleep(600)
            if self.level == "raising":
                raise RuntimeError("my hand is all lands")
            return Plan(("a1-h8",))

    @hookimpl
    def tabletop_bots():
        return [Faulty]
"""


@pytest.mark.parametrize("level", ["random", "easy", "casual", "medium", "strong"])
def test_a_bot_plays_its_whole_turn(server, level):
    table = server.table(["human", f"bot:{level}"])
    table.play(0, "e2-e3")
    assert table.await_turn(0)["to_act"] == [0]
    assert table.history()[-1]["seat"] == 1


@pytest.mark.parametrize(
    ("ruleset", "settings"),
    [
        ("focus-stacks", {"house_rules": ["no-backtracking", "reserves"]}),
        ("focus-classic", {"options": {"quiet_turns": 10}}),
        ("tic-tac-toe", {}),
    ],
)
def test_bots_finish_a_game_among_themselves(server, ruleset, settings):
    table = server.table(["bot:easy", "bot:random"], ruleset, **settings)
    assert eventually(lambda: table.seen()["outcome"], "the end")["reason"]


def test_no_job_holds_more_than_a_table_a_seat_and_a_version(site):
    table = site.table(["human", "bot:strong"], "focus-icehouse")
    job = site.service.queues.turns.jobs[-1]
    assert (list(job.args), job.kwargs) == ([table.id, 1, 3], {})


def test_a_long_queue_collects_no_duplicates_and_a_lost_job_is_replaced(site):
    queue = site.service.queues.turns
    queue.connection.flushall()
    table = site.table(["bot:strong", "human"])
    for lose in (False, False, True):
        if lose:
            queue.empty()
        site.wait(3)
        site.sweep()
        assert [id for id in queue.job_ids if table.id in id] == [f"turn-{table.id}-0-3"]


def test_a_bot_that_keeps_failing_says_so_and_stops(tmp_path):
    (tmp_path / "faulty.py").write_text(textwrap.dedent(FAULTY_BOTS))
    with Server(tmp_path / "server", "--plugins-dir", tmp_path) as server:
        levels = ("raising", "cheating", "exiting")
        tables = [server.table([f"bot:{level}", "human"]) for level in levels]
        for table in tables:
            (notice,) = eventually(lambda table=table: table.seen()["notices"], "the notice")
            assert "faulty bot" in notice
            assert "lands" not in notice
            assert table.seen()["version"] == 3 + 3
        eventually(lambda: not any(Outbox(Store(server.redis_url)).lengths()), "an empty outbox")
        tables[0].post(1, "seats/0/bot", level="random").raise_for_status()
        assert tables[0].await_turn(1)["notices"] == []

        sleeper = server.table(["bot:sleeping", "human"])
        assert "far over its time" in eventually(lambda: sleeper.seen()["notices"])[0]
        (pid,) = re.findall(r"asleep in (\d+)", server.output)
        # The worker has outlived them all, and has had no need of the engine.
        assert "llvmlite" not in str(psutil.Process(int(pid)).memory_maps())


def test_a_turn_that_keeps_killing_workers_is_not_tried_again(site, monkeypatch):
    table = site.table(["bot:easy", "human"])
    (job,) = [job for queue in site.service.queues.all for job in queue.jobs if table.id in job.id]
    job.meta["deaths"] = turns.MAX_DEATHS
    monkeypatch.setattr(turns, "get_current_job", lambda: job)
    monkeypatch.setattr(turns, "service", lambda: site.service)
    turns.play_turn(*job.args)
    assert "worker keeps dying" in table.seen()["notices"][0]


def test_loading_a_bot_takes_nothing_from_a_job():
    deadline.allow(100)
    try:
        with deadline.loading():
            assert deadline.seconds_left() > 200
        assert 0 < deadline.seconds_left() <= 100
    finally:
        deadline.allow(inf)


def test_a_job_is_timed_out_even_in_its_sleep_but_not_while_it_loads(site):
    job = site.service.queues.all[0].create_job("time.sleep")
    job.timeout, loaded = 0.4, []
    with pytest.raises(JobTimeoutException), monitoring(job), MonitoredTimeout(job.timeout):
        with deadline.loading():
            loaded.append(time.sleep(1.1))
        time.sleep(600)
    assert loaded
