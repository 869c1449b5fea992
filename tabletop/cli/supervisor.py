"""Running a server's processes: restart one that dies, and stop them all promptly."""

import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from types import TracebackType
from typing import TypeAlias

import click
import psutil

from .forking import CAN_FORK, Fork, run_module

Process: TypeAlias = subprocess.Popen[bytes] | Fork

_TICK = 0.05
_STOP_SECONDS = 2.5
_REDIS_STOP_SECONDS = 0.5
_HEALTHY_SECONDS = 3.0
_LONGEST_PAUSE = 2.0


def warn(line: str) -> None:
    """Tell the host. A log on a full disk must not take the server down with it."""
    with suppress(OSError):
        click.echo(line, err=True)


def spawn(
    command: Sequence[str],
    environment: Mapping[str, str] | None = None,
    pass_fds: Sequence[int] = (),
) -> Process:
    return subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, pass_fds=pass_fds)


class Child:
    def __init__(self, name: str, launch: Callable[[], Process]) -> None:
        self.name = name
        self._launch = launch
        self._pause = 0.0
        self._restart_at: float | None = None
        self._start()

    @property
    def is_running(self) -> bool:
        return self.process.poll() is None

    def revive(self) -> None:
        """Start it again if it has died, after a pause that grows while it keeps dying."""
        if self.is_running:
            return
        now = time.monotonic()
        if self._restart_at is None:
            brief = now - self._started_at < _HEALTHY_SECONDS
            self._pause = min(self._pause * 2 + 0.1, _LONGEST_PAUSE) if brief else 0.0
            self._restart_at = now + self._pause
            code = self.process.returncode
            warn(f"The {self.name} process ended ({code}); restarting it.")
        if now >= self._restart_at:
            self._restart_at = None
            self.close()
            self._start()

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        self.process.wait()

    def close(self) -> None:
        if self.process.stdin:
            self.process.stdin.close()

    def _start(self) -> None:
        # A child inherits the blocked signal, so Ctrl-C reaches only us, and we stop them in order.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            self.process = self._launch()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        self._started_at = time.monotonic()


class Stopped(Exception):
    """A signal has asked the supervisor to stop."""


class Supervisor:
    """A context in which children run. Redis is the last to be stopped."""

    def __init__(self) -> None:
        self.redis: Child | None = None
        self._children: list[Child] = []
        self._stopping = False

    def __enter__(self) -> "Supervisor":
        self._handlers = {
            number: signal.signal(number, self._ask_to_stop)
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
            # Under nohup, a closed terminal is not meant to end the server.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN
        }
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        _stop(self._children, _STOP_SECONDS)
        self.stop_redis()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        return isinstance(error, Stopped)

    def start_module(
        self,
        name: str,
        module: Sequence[str],
        environment: Mapping[str, str],
        pass_fds: Sequence[int] = (),
    ) -> None:
        # -P keeps the working directory, which may hold anything, off the child's import path.
        command = [sys.executable, "-P", "-m", *module]
        self._children.append(Child(name, partial(spawn, command, environment, pass_fds)))

    def fork_module(self, name: str, module: str, environment: Mapping[str, str]) -> None:
        """As `start_module`, for one that needs much of what this process has imported."""
        if not CAN_FORK:
            return self.start_module(name, [module], environment)
        work = partial(run_module, module, environment)
        return self._children.append(Child(name, partial(Fork, name, work)))

    def run_in_fork(self, name: str, work: Callable[[], object]) -> None:
        """Do it in a fork if possible, since Python seldom gives back the memory that it took."""
        if not CAN_FORK:
            work()
            return
        child = Child(name, partial(Fork, name, work))
        try:
            self.wait_until(lambda: not child.is_running)
        finally:
            _stop([child], 0)

    def stop_redis(self) -> None:
        _stop([self.redis] if self.redis else [], _REDIS_STOP_SECONDS)

    def wait_until(self, condition: Callable[[], bool]) -> None:
        """Keep the children alive until the condition holds, or raise `Stopped`."""
        while not condition():
            time.sleep(_TICK)
            if self._stopping:
                raise Stopped
            for child in self._children:
                child.revive()

    def run(self) -> None:
        def revive_redis() -> bool:
            if self.redis:
                self.redis.revive()
            return False

        self.wait_until(revive_redis)

    def let_signals_through(self) -> None:
        """For a command that does its own work: a signal now interrupts it, as Ctrl-C does."""
        for number in self._handlers:
            signal.signal(number, signal.default_int_handler)

    def _ask_to_stop(self, number: int, frame: object) -> None:
        self._stopping = True


def _stop(children: Sequence[Child], seconds: float) -> None:
    """Nothing is lost by killing a laggard: whatever was acknowledged is on disk."""
    deadline = time.monotonic() + seconds
    for child in children:
        child.process.terminate()
    for child in children:
        try:
            child.process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            child.kill()
        child.close()
