"""A folder that has been through a power cut, or under another server."""

import os
import random
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from redis import Redis

from tabletop.cli.private_redis import answers, start_private
from tabletop.storage.append_only import AppendOnlyFiles
from tabletop.storage.binary import fetch_server, find_server
from tabletop.storage.connection import StorageError
from tabletop.storage.private import PrivateRedis
from tests.hosting.helpers import play_a_turn, tabletop
from tests.servers import Server, eventually


@pytest.fixture(scope="module")
def builds():
    return {maker: fetch_server(maker, print) for maker in ("redis", "valkey")}


def path_with(*binaries):
    return os.pathsep.join(str(Path(binary).parent) for binary in binaries)


@contextmanager
def started(folder):
    with ExitStack() as stack:
        yield stack.enter_context(Redis.from_url(start_private(stack, folder)[1]))


def write_moves(redis, count):
    for number in range(count):
        redis.pipeline().xadd("log", {"r": "x" * number}).incr("moves").execute()


def last_file(folder):
    return max(folder.glob("appendonlydir/*.incr.aof"))


def copies(folder):
    return list(folder.glob("appendonlydir-*"))


@pytest.mark.parametrize("maker", ["redis", "valkey"])
@pytest.mark.parametrize(
    "tail",
    [bytes(4096), b"*1\r\n$5\r\nMULTI\r\n*2\r\n$4\r\nINCR\r\n$5\r\nmo" + bytes(900), b"\xff?\n"],
    ids=["zeros", "half a write", "rubbish"],
)
def test_a_torn_end_is_cut_off_aloud_and_copied(tmp_path, builds, maker, tail, monkeypatch, capsys):
    monkeypatch.setenv("PATH", path_with(builds[maker]))
    with started(tmp_path) as redis:
        write_moves(redis, 5)
    torn = last_file(tmp_path).read_bytes() + tail
    last_file(tmp_path).write_bytes(torn)
    with started(tmp_path) as redis:
        assert (redis.xlen("log"), redis.get("moves")) == (5, b"5")
    [copy] = copies(tmp_path)
    assert (copy / last_file(tmp_path).name).read_bytes() == torn
    said = capsys.readouterr().err
    assert f"dropped {len(tail):,} bytes" in said and str(copy) in said


def test_wherever_the_zeros_begin_exactly_the_whole_writes_are_sound(tmp_path):
    ends = [0]
    with started(tmp_path) as redis:
        redis.set("first", 1)
        for _ in range(4):
            ends.append(last_file(tmp_path).stat().st_size)
            write_moves(redis, 1)
    whole = last_file(tmp_path).read_bytes()
    for length in random.Random(1).sample(range(ends[1], len(whole)), 150):
        last_file(tmp_path).write_bytes(whole[:length] + bytes(512))
        damage = AppendOnlyFiles(tmp_path).damage()
        assert (damage.sound, damage.is_at_end) == (max(e for e in ends if e <= length), True)


def test_damage_with_moves_after_it_is_left_to_the_host_whose_command_works(tmp_path):
    with started(tmp_path) as redis:
        write_moves(redis, 2)
        sound = last_file(tmp_path).stat().st_size
        write_moves(redis, 3)
    whole = last_file(tmp_path).read_bytes()
    last_file(tmp_path).write_bytes(damaged := whole[:sound] + bytes(40) + whole[sound + 40 :])
    with (
        pytest.raises(StorageError, match="may be acknowledged moves") as refusal,
        started(tmp_path),
    ):
        pass
    assert (last_file(tmp_path).read_bytes(), copies(tmp_path)) == (damaged, [])
    subprocess.run(str(refusal.value).partition("run: ")[2], shell=True, check=True)
    with started(tmp_path) as redis:
        assert redis.xlen("log") == 2


def write_with_a_snapshot(folder, binary, rewrites):
    """As Redis and Valkey do by default, and as the first release had them do."""
    private = PrivateRedis(folder)
    command = [*private.command(binary), "--aof-use-rdb-preamble", "yes"]
    with ExitStack() as stack, Redis.from_url(private.url) as redis:
        stack.callback(stack.enter_context(subprocess.Popen(command)).kill)
        eventually(lambda: answers(private.url))
        write_moves(redis, 3)
        if rewrites:
            redis.bgrewriteaof()
            eventually(lambda: list(folder.glob("appendonlydir/*.2.base.rdb")))
            eventually(lambda: not redis.info()["aof_rewrite_in_progress"])
        write_moves(redis, 2)


@pytest.mark.parametrize("rewrites", [False, True])
@pytest.mark.parametrize(("first", "second"), [("redis", "valkey"), ("valkey", "redis")])
def test_a_folder_moves_between_redis_and_valkey(
    tmp_path, builds, first, second, rewrites, monkeypatch
):
    write_with_a_snapshot(tmp_path, builds[first], rewrites)
    for turn, maker in enumerate((second, first, second)):
        monkeypatch.setenv("PATH", path_with(builds[maker]))
        with started(tmp_path) as redis:
            assert redis.info().get("server_name", "redis") == maker
            assert (redis.xlen("log"), int(redis.get("moves"))) == (5 + turn, 5 + turn)
            write_moves(redis, 1)
    [copy] = copies(tmp_path)
    assert any(file.stat().st_size for file in copy.glob("*.rdb"))


def test_a_snapshot_is_rewritten_while_its_own_server_is_at_hand(tmp_path):
    write_with_a_snapshot(tmp_path, find_server(print), rewrites=True)
    with started(tmp_path) as redis:
        assert redis.xlen("log") == 5
    assert AppendOnlyFiles(tmp_path).snapshot() is None


def test_games_played_under_redis_go_on_under_valkey_when_redis_6_is_passed_over(tmp_path, builds):
    with Server(
        tmp_path, "--workers", 0, environment={"PATH": path_with(builds["redis"])}
    ) as server:
        table = server.table()
        version = play_a_turn(table, 0)["version"]
        with Redis.from_url(server.redis_url) as redis:
            redis.bgrewriteaof()
            eventually(lambda: not redis.info()["aof_rewrite_in_progress"])
    old = fetch_server("redis", print, "6")
    with Server(tmp_path, "--workers", 0, environment={"PATH": path_with(old)}) as server:
        assert f"Passing over {old}: it is Redis 6" in server.output
        table.http = server.http
        assert play_a_turn(table, 1)["version"] > version
        assert tabletop("verify", "--data-dir", server.data_dir).exit_code == 0
    assert copies(server.data_dir) == []
