"""A server whose data directory is on a small disk that somebody else fills."""

import os
import subprocess
from contextlib import suppress

import pytest

from tests.hosting.helpers import is_healthy, play_a_turn, processes, tabletop
from tests.servers import Server, eventually


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
    if os.geteuid() or subprocess.run(mount).returncode:
        pytest.skip("a small disk cannot be mounted: that takes Linux and root")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk, leaving=0):
    with (disk / "filler").open("ab", buffering=0) as filler, suppress(OSError):
        while (room := os.statvfs(disk)).f_bavail * room.f_frsize > leaving:
            filler.write(bytes(65536))


def assert_is_read_only(server, table, version, backup):
    answer = table.post(0, "resign", key="once", version=version)
    assert answer.status_code == 503 and "disk is full" in answer.json()["detail"]
    assert table.seen(0)["version"] == version
    for path in ("/", f"/tables/{table.id}", "/api/tables", f"{table.path}/export", "/healthz"):
        assert server.http.get(path).status_code == 200, path
    for page in ("/", f"/tables/{table.id}"):
        assert "disk is full" in server.http.get(page).text
    assert tabletop("backup", backup, "--data-dir", server.data_dir).exit_code == 0
    assert table.id in backup.read_text()
    assert "ended" not in server.output and "Traceback" not in server.output


def test_it_goes_read_only_in_time_starts_like_that_and_resumes(disk, tmp_path):
    flags = ("--data-dir", disk / "data", "--rate-limits", "on")
    with Server(tmp_path, *flags) as server:
        server.data_dir = disk / "data"
        table = server.table(("human", "bot:random"))
        version, redis = table.seen()["version"], processes(server, "redis")
        fill(disk, leaving=1_000_000)
        eventually(lambda: "read-only. Make room." in server.output, "the log to say why")
        fill(disk)
        assert_is_read_only(server, table, version, tmp_path / "first.jsonl")
        assert processes(server, "redis") == redis
    fill(disk)
    assert (
        tabletop("backup", tmp_path / "stopped.jsonl", "--data-dir", disk / "data").exit_code == 0
    )
    with Server(tmp_path, *flags) as server:
        server.data_dir, table.http = disk / "data", server.http
        assert_is_read_only(server, table, version, tmp_path / "second.jsonl")
        (disk / "filler").unlink()
        eventually(lambda: "play has resumed" in server.output and is_healthy(server.http), "room")
        played = play_a_turn(table, 0)
        assert table.await_turn(0)["version"] > played["version"]
    assert tabletop("verify", "--data-dir", disk / "data").exit_code == 0
