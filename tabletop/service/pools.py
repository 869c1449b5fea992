"""Running a command's tasks, such as games between bots, on this machine or on the workers."""

import logging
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
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from typing import Any, Protocol, TypeVar, get_type_hints

import msgspec
from click import ClickException
from redis import RedisError

from ..rules.errors import PluginChanged, PluginError, PluginMissing
from ..rules.registry import Registry
from ..storage.connection import without_password
from .queues import Queues
from .weights import FolderWeights, WeightStore

R = TypeVar("R", covariant=True)

_LONGEST_TASK_SECONDS = 3
_ATTEMPTS = 3
_RESTART_SECONDS = 60
"""How long to wait for the workers if they all go away: they are slow to warm up."""
_WAIT_SECONDS, _POLL_SECONDS, _CHECK_SECONDS = 0.2, 0.02, 1

logger = logging.getLogger(__name__)


class Task(Protocol[R]):
    """About a second of work. It and its result are attrs classes, which travel as JSON."""

    def run(self, registry: Registry, weights: WeightStore) -> R: ...


def run_task(task: Task[R], registry: Registry, weights: WeightStore) -> R | str:
    """The task's result or, if a plugin fails or is missing, a sentence that says so."""
    try:
        return task.run(registry, weights)
    except (PluginError, PluginMissing, PluginChanged) as error:
        logger.info("A task failed", exc_info=True)
        return str(error)


def run_encoded(cls: str, task: str, registry: Registry, weights: WeightStore) -> bytes:
    decoded = msgspec.json.decode(task, type=resolve_name(cls))
    return msgspec.json.encode(run_task(decoded, registry, weights))


class Pool(ABC):
    """Runs tasks, `size` at a time. `busy` holds those that were started and not yet collected."""

    def __init__(self, size: int, weights: WeightStore) -> None:
        self.size, self.weights = size, weights
        self.busy: dict[str, Any] = {}

    def __str__(self) -> str:
        return "1 process" if self.size == 1 else f"{self.size} processes"

    def start(self, task: Task[Any]) -> None:
        self.busy[id := f"task-{token_hex(8)}"] = task
        cls = f"{type(task).__module__}:{type(task).__name__}"
        self._send(id, cls, msgspec.json.encode(task).decode())

    def finished(self) -> list[tuple[Any, Any]]:
        """Each task that is done and its result, after a short wait for one."""
        done = []
        for id, answer in self._answers().items():
            if (task := self.busy.pop(id, None)) is not None:
                result = msgspec.json.decode(answer, type=get_type_hints(task.run)["return"] | str)
                if isinstance(result, str):
                    raise ClickException(result)
                done.append((task, result))
        return done

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _send(self, id: str, cls: str, task: str) -> None: ...

    @abstractmethod
    def _answers(self) -> dict[str, bytes]: ...


class _Processes(Pool):
    def __init__(self, size: int, weights: WeightStore, plugins_dir: Path | None) -> None:
        super().__init__(size, weights)
        self._plugins_dir, self._others = plugins_dir, set(active_children())
        self._futures: dict[Future[bytes], str] = {}
        # Not forked, since a progress bar runs a thread. Ctrl-C is for the parent to deal with.
        self._executor = ProcessPoolExecutor(
            size, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )

    def close(self) -> None:
        # An executor can only wait for the tasks under way, and one turn may take minutes.
        for process in set(active_children()) - self._others:
            process.terminate()
        self._executor.shutdown()

    def _send(self, id: str, cls: str, task: str) -> None:
        future = self._executor.submit(_run_locally, cls, task, self._plugins_dir, self.weights)
        self._futures[future] = id

    def _answers(self) -> dict[str, bytes]:
        done, _ = wait(self._futures, _WAIT_SECONDS, FIRST_COMPLETED)
        return {self._futures.pop(future): future.result() for future in done}


class _ThisProcess(_Processes):
    def _send(self, id: str, cls: str, task: str) -> None:
        self._futures[future := Future[bytes]()] = id
        future.set_result(_run_locally(cls, task, self._plugins_dir, self.weights))


_registry_of = cache(Registry.load)


def _run_locally(cls: str, task: str, plugins_dir: Path | None, weights: WeightStore) -> bytes:
    return run_encoded(cls, task, _registry_of(plugins_dir), weights)


class _Workers(Pool):
    def __init__(self, url: str) -> None:
        try:
            self._queues = Queues(url)
        except ValueError:
            # The parser's own message may quote a piece of the password.
            raise ClickException(f"{without_password(url)} is not a Redis address.") from None
        super().__init__(0, self._queues.weights)
        self._sent: dict[str, tuple[str, str]] = {}
        self._give_up_at = 0.0
        self._check()

    def __str__(self) -> str:
        return "1 worker" if self.size == 1 else f"{self.size} workers"

    def close(self) -> None:
        for id in self._sent:
            self._queues.cancel(id)

    def _send(self, id: str, cls: str, task: str) -> None:
        self._sent[id], queues = (cls, task), self._queues
        job = id, "jobs.run_task", (_result_key(id), cls, task), _LONGEST_TASK_SECONDS
        if queues.ensure(*job, queues.background) >= _ATTEMPTS:
            raise ClickException(f"The workers lost a task {_ATTEMPTS} times. See their logs.")

    def _answers(self) -> dict[str, bytes]:
        sleep(_POLL_SECONDS)
        found = {id: self._queues.redis.getdel(_result_key(id)) for id in self._sent}
        answers = {id: answer for id, answer in found.items() if isinstance(answer, bytes)}
        for id in answers:
            del self._sent[id]
        if monotonic() > self._check_at:
            self._check()
        return answers

    def _check(self) -> None:
        self._check_at = monotonic() + _CHECK_SECONDS
        if workers := self._queues.count_workers():
            self.size, self._give_up_at = workers, monotonic() + _RESTART_SECONDS
        elif monotonic() > self._give_up_at:
            advice = "Start one with `tabletop worker`."
            raise ClickException(f"No worker is listening on that Redis. {advice}")
        for id, sent in self._sent.items():
            if not self._queues.redis.exists(_result_key(id)):
                self._send(id, *sent)  # This queues it again only if it was lost.


def _result_key(id: str) -> str:
    return f"tabletop:result:{id}"


@contextmanager
def open_pool(
    processes: int = 0, plugins_dir: Path | None = None, url: str | None = None
) -> Iterator[Pool]:
    """The workers of the Redis at `url`; or else so many new processes or, with 0, this one.

    A task is an attrs class whose `run(registry, weights)` takes about a second. Give it to
    `start`, and collect it with its result from `finished`. Any failure is a `ClickException`.
    """
    try:
        with TemporaryDirectory() as folder:
            local = _Processes if processes else _ThisProcess
            weights = FolderWeights(Path(folder))
            pool = _Workers(url) if url else local(processes or 1, weights, plugins_dir)
            with closing(pool):
                yield pool
    except BrokenProcessPool as error:
        raise ClickException("A process died in the middle of a game.") from error
    except RedisError as error:
        raise ClickException(f"Redis did not answer: {error}") from error
