"""The arena on a real Redis and a real worker."""

import pytest
from rq import Worker

from tabletop.service.pools import Pool
from tabletop.service.queues import Queues
from tests.lab.helpers import arena, report
from tests.servers import ROOT, Server, eventually, running_redis


@pytest.fixture(scope="module")
def on_workers(plugins, redis_url, tmp_path_factory):
    """The flag that sends games to one running worker."""
    flags = ["--redis-url", redis_url, "--plugins-dir", plugins]
    environment = {"PYTHONPATH": str(ROOT), "FUSE": str(plugins / "fuse")}
    folder = tmp_path_factory.mktemp("worker")
    with Server(folder, *flags, command="worker", environment=environment):
        eventually(lambda: Worker.all(queue=Queues(redis_url).background), "the worker")
        yield f"--redis-url {redis_url}"


@pytest.fixture
def slices(monkeypatch):
    """The seed and the count of actions so far of each slice that is queued."""
    seen, start = [], Pool.start

    def recording(pool, task):
        seen.extend((each.game.seed, len(each.game.moves)) for each in task.games)
        start(pool, task)

    monkeypatch.setattr(Pool, "start", recording)
    return seen


def test_workers_play_the_same_games_and_leave_no_job(plugins, on_workers, redis_url):
    asked = "race --house-rule ban --bot easy --bot random --seconds 2 --games 2 --option goal=8"
    assert report(plugins, f"{asked} {on_workers}") == report(plugins, asked)
    eventually(lambda: not Queues(redis_url).redis.keys("rq:job:*"), "the jobs to go")


def test_a_long_game_goes_in_slices(plugins, on_workers, slices):
    found = report(plugins, f"race --bot slow --option goal=8 --games 2 {on_workers}")
    assert [game["actions"] for game in found["plain"]["games"]] == [8, 8]
    assert {seed for seed, actions in slices if actions > 0} == {0, 1}


def test_a_slice_whose_worker_dies_is_queued_again(plugins, on_workers):
    (plugins / "fuse").touch()
    found = report(plugins, f"race --bot fatal --games 2 {on_workers}")
    assert not (plugins / "fuse").exists()
    assert [game["actions"] for game in found["plain"]["games"]] == [30, 30]


def test_a_failure_on_a_worker_is_told(plugins, on_workers):
    result = arena(plugins, f"race --bot illegal {on_workers}")
    assert "The plugin racer failed" in result.output


def test_with_no_worker_it_says_so(plugins, tmp_path):
    with running_redis(tmp_path) as url:
        assert "No worker is listening" in arena(plugins, f"race --queue-url {url}").output
    assert "Redis did not answer" in arena(plugins, f"race --queue-url {url}").output


@pytest.mark.parametrize(
    ("flags", "words"), [("", "not a Redis address"), ("--seconds 5", "--seconds is at most 2")]
)
def test_bad_flags_are_refused(plugins, flags, words):
    result = arena(plugins, f"race --redis-url nonsense {flags}")
    assert result.exit_code == 1
    assert words in result.output
