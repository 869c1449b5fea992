"""What the tests of hosting share: commands, processes, streams and metrics."""

import json
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
import psutil
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from tabletop.cli import main
from tabletop.storage.binary import find_server
from tests.servers import PATIENCE, answers, eventually

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
_MODULES = {
    "tabletop_workers.worker": "worker",
    "tabletop_workers.sweeper": "sweeper",
    "tabletop.web.server": "web",
}


def tabletop(*arguments):
    """Run a short command in this process."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


@contextmanager
def tcp_redis(folder, port, *arguments, password=None):
    """A Redis with its own defaults, as somebody else would run it. Yields its URL."""
    folder.mkdir(parents=True, exist_ok=True)
    command = [find_server(print), "--bind", "127.0.0.1", "--port", port, "--dir", folder]
    command += ["--logfile", folder / "log", *arguments]
    command += ["--requirepass", password] if password else []
    url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{port}"
    with subprocess.Popen(list(map(str, command))) as process:
        try:
            eventually(lambda: answers(url), "Redis")
            yield url
        finally:
            process.kill()


def processes(server, role):
    """A server's living processes in one role: redis, gunicorn, web, worker or sweeper."""
    return [process for process in server.processes()[1:] if _role(server, process) == role]


def _role(server, process):
    with suppress(psutil.NoSuchProcess):
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        if process.name().startswith(("redis-server", "valkey-server")):
            return "redis"
        if process.name() in ("worker", "sweeper"):
            return process.name()
        role = next((_MODULES[word] for word in process.cmdline() if word in _MODULES), None)
        return "gunicorn" if role == "web" and process.ppid() == server.process.pid else role


def kill(victims):
    for victim in victims:
        with suppress(psutil.NoSuchProcess):
            victim.kill()


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def is_healthy(http):
    with suppress(httpx.TransportError):
        return http.get("/healthz").status_code == 200
    return False


def port_of(server):
    return httpx.URL(server.url).port


def client(url, **settings):
    """A client that makes a new connection for each request, so that it outlasts any kill."""
    limits = httpx.Limits(max_keepalive_connections=0, max_connections=None)
    # Without `verify`, each client would load the system's certificates, which is slow.
    settings = {"timeout": PATIENCE, "limits": limits, "verify": False, **settings}
    return httpx.Client(base_url=url, trust_env=False, **settings)


@contextmanager
def stream(table, seat=None, http=None):
    """The tables that a stream sends, from the one after the present one on."""
    http = http or table.http
    with http.stream("GET", f"{table.path}/stream", headers=table.headers(seat)) as response:
        assert response.status_code == 200, response.read()
        lines = response.iter_lines()
        tables = (json.loads(line[5:]) for line in lines if line.startswith("data:"))
        next(tables)
        yield tables


def play_a_turn(table, seat):
    """Play first legal actions until the seat's turn is over; gives the table then."""
    shown = table.await_turn(seat)
    while shown["legal"]:
        body = {"action": shown["legal"][0]["action"], "version": shown["version"]}
        shown = table.post(seat, "actions", **body).raise_for_status().json()
    return shown


def metric(http, name, **labels):
    """The sum of the samples that have these labels."""
    families = text_string_to_metric_families(http.get("/metrics").raise_for_status().text)
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())
