"""One server whose Redis is frozen, filled, killed and torn, and which is never restarted."""

from contextlib import contextmanager

import psutil
import pytest
from redis import Redis

from tests.hosting.helpers import is_gone, is_healthy, metric, play_a_turn, processes, tabletop
from tests.servers import Server, eventually


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        workers = processes(running, "worker") + processes(running, "sweeper")
        yield running
        assert not any(map(is_gone, workers))
        assert "Traceback" not in running.output


@pytest.fixture
def table(server):
    """A person's turn against a bot."""
    made = server.table(("bot:random", "human"))
    made.await_turn(1)
    return made


@contextmanager
def frozen(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


@contextmanager
def dead_redis(server):
    """Redis stays down for as long as the supervisor cannot restart it."""
    [redis] = processes(server, "redis")
    with frozen(psutil.Process(server.process.pid)):
        redis.kill()
        eventually(lambda: is_gone(redis), "Redis to die")
        yield
    eventually(lambda: is_healthy(server.http), "Redis to come back")


def first_move(table):
    shown = table.seen(1)
    move = {"action": shown["legal"][0]["action"], "version": shown["version"]}
    return shown["version"], lambda: table.post(1, "actions", key="once", **move)


def assert_unavailable(answer):
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert answer.headers["Retry-After"] == "1"


def assert_play_goes_on(table, version, send):
    """The move lands once, whether or not an earlier try did, and the bot still answers."""
    eventually(lambda: send().status_code == 200, "the move to be taken")
    assert len([e for e in table.history(after=version) if e["seat"] == 1]) == 1
    if table.seen(1)["legal"]:
        play_a_turn(table, 1)
    table.await_turn(1)
    assert any(entry["seat"] == 0 for entry in table.history(after=version))


def test_while_redis_is_down_every_request_gets_a_503(server, table):
    version, send = first_move(table)
    with dead_redis(server):
        for answer in (send(), table.get(), table.get(None, "stream"), server.http.get("/healthz")):
            assert_unavailable(answer)
        assert metric(server.http, "tabletop_redis_up") == 0
        assert metric(server.http, "tabletop_request_duration_seconds_count", status="503") >= 4
    assert_play_goes_on(table, version, send)
    assert metric(server.http, "tabletop_redis_up") == 1


def test_a_frozen_redis_is_not_waited_for(server, table):
    version, send = first_move(table)
    with frozen(*processes(server, "redis")):
        assert_unavailable(send())
    assert_play_goes_on(table, version, send)


def test_a_full_redis_refuses_moves_but_still_shows_tables(server, table):
    version, send = first_move(table)
    with Redis.from_url(server.redis_url) as redis:
        redis.config_set("maxmemory", 1)
        answer, shown = send(), table.get()
        redis.config_set("maxmemory", 0)
    assert_unavailable(answer)
    assert "full" in answer.json()["detail"]
    assert shown.json()["version"] == version
    assert_play_goes_on(table, version, send)


def test_a_write_torn_by_a_crash_is_dropped_whole(server):
    table = server.table(("bot:random", "human"), public=True)
    table.await_turn(1)
    version, send = first_move(table)
    table.do(1, "resign")
    with dead_redis(server):
        # As if Redis had died within the resignation: its entry is written, its indexes are not.
        [file] = server.data_dir.glob("appendonlydir/*.incr.aof")
        written = file.read_bytes()
        file.write_bytes(written[: written.index(b"public:", written.rindex(b'"finished"'))])
    assert (table.seen()["version"], table.seen()["status"]) == (version, "playing")
    assert tabletop("verify", "--data-dir", server.data_dir).exit_code == 0
    assert_play_goes_on(table, version, send)
