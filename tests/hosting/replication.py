"""A primary with replicas and sentinels on loopback, and links between them that can be cut."""

import signal
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress

from redis import Redis, RedisError

from tabletop.storage.binary import find_server
from tests.hosting.helpers import free_ports
from tests.servers import answers, eventually

NAME = "games"
_SETTINGS = (
    *("--bind", "127.0.0.1", "--appendonly", "yes", "--appendfsync", "always", "--save", ""),
    *("--repl-diskless-sync-delay", 0, "--logfile", "log"),
)


class Node:
    def __init__(self, folder, port, stack, *arguments):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.port, self.url = folder, port, f"redis://127.0.0.1:{port}"
        self.redis = stack.enter_context(Redis.from_url(self.url))
        self.start(*arguments)
        stack.callback(self.kill)

    def start(self, *arguments):
        command = [find_server(print), *(arguments or _SETTINGS), "--port", self.port]
        self.process = subprocess.Popen(list(map(str, command)), cwd=self.folder)
        eventually(lambda: answers(self.url), "Redis")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def rejoin(self, primary):
        self.start(*_SETTINGS, "--replicaof", "127.0.0.1", primary.port)

    def follow(self, port):
        self.redis.replicaof("127.0.0.1", port)
        eventually(lambda: self.redis.info().get("master_link_status") == "up", "a replica")

    def promote(self):
        self.redis.replicaof("NO", "ONE")


@contextmanager
def pair(folder):
    """A primary and its replica."""
    with ExitStack() as stack:
        primary, replica = (Node(folder / str(port), port, stack) for port in free_ports(2))
        replica.follow(primary.port)
        await_replica(primary)
        yield primary, replica


def await_replica(primary):
    """After a full copy, a replica is sent nothing more until it first reports back."""
    eventually(lambda: primary.redis.pipeline(False).incr("ready").wait(1, 100).execute()[1])


class Watched:
    """A pair under a sentinel that fails over within a second or two."""

    def __init__(self, folder, stack):
        self.nodes = stack.enter_context(pair(folder))
        port, absent = free_ports(2)
        (folder / "sentinel").mkdir()
        (folder / "sentinel/conf").write_text(
            "bind 127.0.0.1\nlogfile log\n"
            f"sentinel monitor {NAME} 127.0.0.1 {self.nodes[0].port} 1\n"
            f"sentinel down-after-milliseconds {NAME} 700\nsentinel failover-timeout {NAME} 3000\n"
        )
        self.sentinel = Node(folder / "sentinel", port, stack, "conf", "--sentinel").redis
        self.url = f"redis+sentinel://127.0.0.1:{absent},127.0.0.1:{port}/{NAME}"
        self.await_calm()

    @property
    def primary(self):
        port = self.sentinel.sentinel_master(NAME)["port"]
        return next(node for node in self.nodes if node.port == port)

    def await_calm(self):
        def is_calm():
            with suppress(RedisError):
                states = [(x["flags"], x["master-link-status"]) for x in self._replicas()]
                flags = self.sentinel.sentinel_master(NAME)["flags"]
                return flags == "master" and states == [("slave", "ok")]

        eventually(is_calm, "the sentinel to know a sound replica")

    def fail_over(self, how):
        """The primary is killed, is frozen, or is left running and deposed. It then rejoins."""
        self.await_calm()
        old = self.primary
        [new] = (node for node in self.nodes if node is not old)
        if how == "killed":
            old.kill()
        elif how == "frozen":
            old.process.send_signal(signal.SIGSTOP)
        else:
            self.sentinel.execute_command("SENTINEL", "FAILOVER", NAME)
        try:
            eventually(lambda: self.primary is new, "a failover")
        finally:
            old.process.send_signal(signal.SIGCONT)
        if how == "killed":
            old.rejoin(new)
        else:
            # The sentinel would do this itself, some ten seconds later.
            old.follow(new.port)

    def _replicas(self):
        return self.sentinel.sentinel_slaves(NAME)


class Relay:
    """A port that leads to another, as a managed service's address does. It can hold data back."""

    def __init__(self, target):
        self.target = target
        self.is_flowing = threading.Event()
        self.is_flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in self._sockets:
            _close(each)
        self.is_flowing.set()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", self.target))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and self.is_flowing.wait():
                sink.sendall(data)
        _close(sink)


def _close(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
