import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from redis import Redis

from tabletop.storage import keys
from tests.hosting.helpers import (
    free_ports,
    is_gone,
    is_healthy,
    kill,
    play_a_turn,
    port_of,
    processes,
    stream,
    tabletop,
    tcp_redis,
)
from tests.servers import PATIENCE, Server, answers, eventually, running_redis


def await_end(family):
    eventually(lambda: all(map(is_gone, family)), "every process to end")


def test_a_game_goes_on_after_any_kill_and_a_stop_leaves_nothing_behind(tmp_path):
    # Far too long a path for a Unix socket, and with characters that a URL must escape.
    folder = tmp_path / ("a long path #?%é" * 10)
    with ExitStack() as stack:
        server = stack.enter_context(Server(folder, "--workers", 0))
        port, table = port_of(server), server.table(("human", "bot:random"))
        played = play_a_turn(table, 0)
        assert played["to_act"] == [1]
        kill(family := server.processes())
        await_end(family)

        server = stack.enter_context(Server(folder, port=port))
        table.http = server.http
        assert table.await_turn(0)["version"] > played["version"]
        assert table.seen(0, at=played["version"])["view"] == played["view"]

        [redis], [supervisor, *family] = processes(server, "redis"), server.processes()
        stack.callback(kill, [redis])
        played = play_a_turn(table, 0)
        supervisor.kill()
        await_end([process for process in family if process != redis])

        server = stack.enter_context(Server(folder, port=port))
        table.http = server.http
        assert is_gone(redis)
        assert table.await_turn(0)["version"] > played["version"]
        family = server.processes()
        with stream(table):
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 0
        await_end(family)
        assert "Traceback" not in server.output


def test_a_dead_child_is_restarted_and_ctrl_c_stops_them_all(tmp_path):
    with Server(tmp_path) as server:
        for role in ("worker", "sweeper", "redis", "gunicorn"):
            [old] = processes(server, role)
            kill([old, *old.children()])
            eventually(lambda role=role, old=old: set(processes(server, role)) - {old}, role)
        assert "Warning" not in server.output
        assert "The sweeper process ended (-9); restarting it." in server.output
        eventually(lambda: is_healthy(server.http), "the new web process")
        table = server.table(("bot:random", "human"))
        assert table.await_turn(1)["legal"]
        family = server.processes()
        with stream(table):
            # A terminal sends it to every process in the foreground.
            for process in reversed(family):
                process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE) == 0
        await_end(family)
        assert "Traceback" not in server.output


def test_the_web_imports_no_redis_client_before_gevent_has_patched_the_sockets():
    code = "import sys, tabletop.web.server; sys.exit('redis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def refusal(*flags, command="serve"):
    result = tabletop(command, *(["--port", 0] if command != "worker" else []), *flags)
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    return line


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal("--port", port, "--data-dir", tmp_path)
    assert line == f"Error: Port {port} is in use. Give another --port."


def test_a_data_directory_in_use(tmp_path):
    with running_redis(tmp_path) as url:
        assert f"Another Tabletop server is using {tmp_path}." in refusal("--data-dir", tmp_path)
        assert answers(url)


def test_a_data_directory_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    line = refusal("--data-dir", tmp_path / "file" / "data")
    assert line.endswith(f"data directory {tmp_path}/file/data: Not a directory.")


def test_a_data_directory_that_redis_cannot_read(tmp_path):
    (tmp_path / "appendonlydir").mkdir()
    (tmp_path / "appendonlydir" / "appendonly.aof.manifest").write_text("nonsense\n")
    assert f"{tmp_path}/redis.log says why" in refusal("--data-dir", tmp_path)


@pytest.mark.parametrize("command", ["serve", "web", "worker"])
def test_an_unreachable_redis(command):
    [port] = free_ports(1)
    line = refusal("--redis-url", f"redis://:hunter2@127.0.0.1:{port}", command=command)
    assert line.startswith(f"Error: Cannot reach Redis at redis://127.0.0.1:{port}: ")
    assert "hunter2" not in line


def test_an_address_that_is_no_url():
    line = refusal("--redis-url", "redis://:hunter/2@127.0.0.1")
    assert "is not a Redis URL" in line
    assert "hunter" not in line


def test_a_wrong_password(tmp_path):
    with tcp_redis(tmp_path, *free_ports(1), password="right") as url:
        line = refusal("--redis-url", url.replace("right", "hunter2"))
    assert "invalid username-password pair" in line
    assert "hunter2" not in line


def test_a_newer_storage_format(redis_url):
    with Redis.from_url(redis_url) as redis:
        redis.set(keys.FORMAT, 99)
        assert "stored in format 99" in refusal("--redis-url", redis_url)
        assert redis.keys() == [keys.FORMAT.encode()]
