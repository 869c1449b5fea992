"""Running a command's tasks, such as games between bots, on this machine or on the workers."""

import signal
from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from functools import cache
from multiprocessing import active_children, get_context
from pathlib import Path
from pkgutil import resolve_name
from secrets import token_hex
from time import monotonic, sleep
from typing import Any, Protocol, get_type_hints

from click import ClickException
from msgspec import json
from redis import RedisError

from ..rules.registry import Registry
from ..storage.connection import without_password
from ..tables.refusals import Refused
from .queues import Queues

_LONGEST_TASK_SECONDS = 3
_ATTEMPTS = 3
_RESTART_SECONDS = 60
"""How long to wait for the workers if they all go away: they are slow to warm up."""
_KEEP_SECONDS = 120
"""How long a task or its result stays in Redis after its command has been killed."""
_WAIT_SECONDS, _POLL_SECONDS, _CHECK_SECONDS = 0.2, 0.02, 1


class Task(Protocol):
    def run(self, registry: Registry) -> Any: ...


class Pool(ABC):
    """Runs a command's tasks, `size` at a time. Any failure is a `ClickException`.

    A task is an attrs class whose `run(registry)` takes about a second, and may raise `Refused`.
    It and its result, which is an attrs class too, must both fit JSON.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._tasks: dict[Any, Task] = {}

    @staticmethod
    @contextmanager
    def open(
        processes: int = 0, plugins_dir: Path | None = None, url: str | None = None
    ) -> "Iterator[Pool]":
        """The workers of the Redis at `url`; or else so many new processes or, with 0, this one."""
        try:
            with closing(_Workers(url) if url else _Processes(processes, plugins_dir)) as pool:
                yield pool
        except BrokenProcessPool as error:
            raise ClickException("A process died in the middle of a game.") from error
        except RedisError as error:
            raise ClickException(f"Redis did not answer: {error}") from error

    @property
    def busy(self) -> list[Any]:
        """The tasks that were started and whose results have not been collected."""
        return list(self._tasks.values())

    def start(self, task: Task) -> None:
        self._tasks[self._send(task)] = task

    def finished(self) -> list[Any]:
        """The results that are in, after a short wait for one."""
        results = self._collect()
        for handle, result in results.items():
            del self._tasks[handle]
            if isinstance(result, str):
                raise ClickException(result)
        return list(results.values())

    @abstractmethod
    def _send(self, task: Task) -> Any:
        """Give a handle, under which `_collect` gives its result."""

    @abstractmethod
    def _collect(self) -> dict[Any, Any]: ...


class _Processes(Pool):
    def __init__(self, processes: int, plugins_dir: Path | None) -> None:
        super().__init__(processes or 1)
        self._is_inline, self._plugins_dir = not processes, plugins_dir
        self._others = set(active_children())
        # Not forked, since a progress bar runs a thread. Ctrl-C is for the parent to deal with.
        self._executor = ProcessPoolExecutor(
            self.size, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )

    def __str__(self) -> str:
        return "1 process" if self.size == 1 else f"{self.size} processes"

    def close(self) -> None:
        # An executor can only wait for the tasks under way, and one turn may take minutes.
        for process in set(active_children()) - self._others:
            process.terminate()
        self._executor.shutdown()

    def _send(self, task: Task) -> Future[Any]:
        if not self._is_inline:
            return self._executor.submit(_run_locally, task, self._plugins_dir)
        (future := Future[Any]()).set_result(_run_locally(task, self._plugins_dir))
        return future

    def _collect(self) -> dict[Future[Any], Any]:
        done, _ = wait(self._tasks, _WAIT_SECONDS, FIRST_COMPLETED)
        return {future: future.result() for future in done}


class _Workers(Pool):
    """A task has a key of its own: RQ is slow to compress megabytes of weights into a job."""

    def __init__(self, url: str) -> None:
        super().__init__(0)
        try:
            self._queues = Queues(url)
        except ValueError:
            # The parser's own message may quote a piece of the password.
            raise ClickException(f"{without_password(url)} is not a Redis address.") from None
        self._give_up_at = 0.0
        self._check()

    def __str__(self) -> str:
        return "1 worker" if self.size == 1 else f"{self.size} workers"

    def close(self) -> None:
        for id in self._tasks:
            self._queues.cancel(id)
            self._queues.redis.delete(_key(id))

    def _send(self, task: Task) -> str:
        self._ensure(id := f"task-{token_hex(8)}", task)
        return id

    def _ensure(self, id: str, task: Task) -> None:
        """Queue it, unless it is waiting or running."""
        queues, cls = self._queues, f"{type(task).__module__}:{type(task).__name__}"
        if not queues.redis.expire(_key(id), _KEEP_SECONDS):
            queues.redis.set(_key(id), json.encode(task), ex=_KEEP_SECONDS)
        job = id, "jobs.run_task", (id, cls), _LONGEST_TASK_SECONDS
        if queues.ensure(*job, queues.background) >= _ATTEMPTS:
            raise ClickException(f"The workers lost a task {_ATTEMPTS} times. See their logs.")

    def _collect(self) -> dict[str, Any]:
        sleep(_POLL_SECONDS)
        if monotonic() > self._check_at:
            self._check()
        results, redis = {}, self._queues.redis
        for id, task in self._tasks.items():
            if isinstance(stored := redis.getdel(f"{_key(id)}:result"), bytes):
                redis.delete(_key(id))
                results[id] = json.decode(stored, type=get_type_hints(task.run)["return"] | str)
        return results

    def _check(self) -> None:
        self._check_at = monotonic() + _CHECK_SECONDS
        if workers := self._queues.count_workers():
            self.size, self._give_up_at = workers, monotonic() + _RESTART_SECONDS
        elif monotonic() > self._give_up_at:
            advice = "Start one with `tabletop worker`."
            raise ClickException(f"No worker is listening on that Redis. {advice}")
        for id, task in self._tasks.items():
            if not self._queues.redis.exists(f"{_key(id)}:result"):
                self._ensure(id, task)


def run_queued_task(queues: Queues, registry: Registry, id: str, cls: str) -> None:
    """A worker's part. If the task is gone, nobody wants its result."""
    if isinstance(stored := queues.redis.get(_key(id)), bytes):
        result = _run(json.decode(stored, type=resolve_name(cls)), registry)
        queues.redis.set(f"{_key(id)}:result", json.encode(result), ex=_KEEP_SECONDS)


_registry_of = cache(Registry.load)


def _run_locally(task: Task, plugins_dir: Path | None) -> Any:
    return _run(task, _registry_of(plugins_dir))


def _run(task: Task, registry: Registry) -> Any:
    try:
        return task.run(registry)
    except Refused as error:
        return error.detail


def _key(id: str) -> str:
    return f"tabletop:{id}"
