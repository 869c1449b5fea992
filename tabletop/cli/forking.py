"""Children that are forks of the supervisor, and so share the code that it has imported."""

import gc
import os
import runpy
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

CAN_FORK = sys.platform == "linux"
"""On macOS the system's own libraries may crash in a fork."""
_STOPS = {signal.SIGTERM, signal.SIGHUP}


class Fork:
    """As much of `subprocess.Popen` as the supervisor uses. The child has only its own files."""

    def __init__(self, name: str, work: Callable[[], object]) -> None:
        self.returncode: int | None = None
        reading, writing = os.pipe()
        self.stdin = os.fdopen(writing, "wb")
        # A collection would write to every object, and so give each process a copy.
        gc.freeze()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
        self.pid = os.fork()
        if not self.pid:
            _be_child(name, work, reading)
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        os.close(reading)

    def poll(self) -> int | None:
        if self.returncode is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self.returncode = os.waitstatus_to_exitcode(ended[1])
        return self.returncode

    def wait(self, timeout: float = float("inf")) -> None:
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("a fork", timeout)
            time.sleep(0.005)

    def terminate(self) -> None:
        self._send(signal.SIGTERM)

    def kill(self) -> None:
        self._send(signal.SIGKILL)

    def _send(self, number: signal.Signals) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)


def run_module(module: str, environment: Mapping[str, str]) -> None:
    os.environ.update(environment)
    runpy.run_module(module, run_name="__main__")


def _be_child(name: str, work: Callable[[], object], stdin: int) -> None:
    status = 1
    try:
        os.dup2(stdin, 0)
        # It must not keep the port, the folder's lock or another child's pipe. They are replaced
        # and not closed, since the objects that own them will close those numbers in their turn.
        nothing = os.open(os.devnull, os.O_RDWR)
        for number in {int(path.name) for path in Path("/proc/self/fd").iterdir()} - {nothing}:
            if number > 2:
                os.dup2(nothing, number, inheritable=False)
        with suppress(OSError):
            Path("/proc/self/comm").write_text(name)
        for stop in _STOPS:
            if signal.getsignal(stop) != signal.SIG_IGN:
                signal.signal(stop, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
        work()
        status = 0
    except SystemExit as exit:
        status = int(bool(exit.code))
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)
