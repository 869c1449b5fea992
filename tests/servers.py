"""Real servers for tests, and a client that plays through the API."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
from redis import Redis, RedisError

from focus_stacks.engine import CheckerboardEngine
from tabletop.storage.binary import find_server
from tabletop.storage.private import PrivateRedis

# A developer's own settings must not point a test at their real store or card table.
for variable in [name for name in os.environ if name.startswith("TABLETOP_")]:
    del os.environ[variable]
os.environ["TABLETOP_CARDS"] = str(Path(__file__).with_name("no-such-cards.tsv"))

ROOT = Path(__file__).parents[1]
TABLETOP = [sys.executable, "-m", "tabletop.cli"]
PATIENCE = int(os.environ.get("PATIENCE", "90"))
"""Only a failing test waits this long; a busy machine must not fail a sound one."""


def eventually(probe, what="it"):
    """The first true result of `probe`."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if result := probe():
            return result
        time.sleep(0.03)
    raise AssertionError(f"gave up waiting for {what}")


def answers(url):
    with suppress(RedisError), Redis.from_url(url) as client:
        return client.ping()


@contextmanager
def running_redis(folder, *arguments):
    """A Redis started as `tabletop serve` starts its own. Yields its URL."""
    private = PrivateRedis(folder)
    with private.claimed():
        process = subprocess.Popen([*private.command(find_server(print)), *arguments])
        try:
            eventually(lambda: answers(private.url), "Redis")
            yield private.url
        finally:
            process.kill()
            process.wait()


class Server:
    """One run of `tabletop serve`, `web` or `worker`, with its output in a file."""

    def __init__(self, folder, *flags, command="serve", port=0, environment=()):
        # Beside other tests, a new clone's one compilation takes longer than they wait for a bot.
        CheckerboardEngine.warm_up()
        folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = folder / "data"
        self.redis_url = PrivateRedis(self.data_dir).url
        self._output = folder / f"{command}-{time.time_ns()}.log"
        settings = {
            "TABLETOP_DATA_DIR": str(self.data_dir),
            "TABLETOP_PORT": str(port),
            "TABLETOP_WORKERS": "1",
            "TABLETOP_WEB_PROCESSES": "1",
            "TABLETOP_THINK_SECONDS": "0.1",
            "TABLETOP_LEARN_SECONDS": "0",
            "TABLETOP_RATE_LIMITS": "off",
        }
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*TABLETOP, command, *map(str, flags)],
                env=os.environ | settings | dict(environment),
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, command)
        found = re.search(r"(http://\S+)/ ", self.output)
        self.url = found and found[1]
        # With `verify`, each client would load the system's certificates, which is slow.
        self.http = httpx.Client(
            base_url=self.url or "", timeout=PATIENCE, trust_env=False, verify=False
        )

    def __enter__(self):
        assert self.process.poll() is None, self.output
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        self.process.wait(PATIENCE)

    @property
    def output(self):
        return self._output.read_text()

    def processes(self):
        """The supervisor and everything under it."""
        supervisor = psutil.Process(self.process.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    def table(self, seats=("human", "human"), ruleset="focus-stacks", **settings):
        return Table.create(self.http, seats, ruleset, **settings)


class Table:
    """A table as a program sees it. A seat of None is a spectator."""

    def __init__(self, http, id, host_token=None):
        self.http = http
        self.id = id
        self.path = f"/api/tables/{id}"
        self.tokens = {"host": host_token}

    @classmethod
    def create(cls, http, seats=("human", "human"), ruleset="focus-stacks", sit=True, **settings):
        made = http.post("/api/tables", json={"ruleset": ruleset, "seats": seats, **settings})
        return cls.of(http, made, sit)

    @classmethod
    def of(cls, http, made, sit=True):
        """The table in a 201 answer, with its open seats taken unless `sit` is false."""
        assert made.status_code == 201, made.text
        table = cls(http, made.json()["id"], made.json()["host_token"])
        for seat, player in enumerate(made.json()["players"]):
            if sit and player["name"] is None:
                table.sit(seat)
        return table

    def sit(self, seat, name=None):
        answer = self.post(None, f"seats/{seat}", name=name or f"Seat {seat}")
        assert answer.status_code == 201, answer.text
        self.tokens[seat] = answer.json()["token"]

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}

    def get(self, seat=None, route="", **query):
        path = f"{self.path}/{route}".rstrip("/")
        return self.http.get(path, params=query, headers=self.headers(seat))

    def post(self, seat, route, key=None, **body):
        headers = self.headers(seat) | ({"Idempotency-Key": key} if key else {})
        return self.http.post(f"{self.path}/{route}", json=body, headers=headers)

    def seen(self, seat=None, **query):
        return self.get(seat, **query).raise_for_status().json()

    def history(self, seat=None, **query):
        return self.get(seat, "history", **query).raise_for_status().json()["entries"]

    def do(self, seat, route, **body):
        """A command at the present version, which must be accepted."""
        answer = self.post(seat, route, version=self.seen(seat)["version"], **body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def play(self, seat, *actions):
        for action in actions:
            shown = self.do(seat, "actions", action=action)
        return shown

    def await_turn(self, seat):
        """The table once the seat is to act or the game is over."""

        def ready():
            shown = self.seen(seat)
            return shown if shown["legal"] or shown["status"] == "finished" else None

        return eventually(ready, f"seat {seat}'s turn")
