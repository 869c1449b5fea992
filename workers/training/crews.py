"""Those who do training's tasks: this machine's processors, or the workers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import msgspec
from click import ClickException

from tabletop.service.queues import Queues

from ..pools import process_pool, registry_of
from ..shelves import FolderShelf, RedisShelf, Shelf
from .tasks import SLICE_SECONDS, Result, Task, perform

_WAIT_SECONDS = 0.2
_POLL_SECONDS = 0.02
_PATIENCE_SECONDS = 90
"""How long the workers may give nothing back. They are slow to warm up after a restart."""


class Crew(ABC):
    size: int
    noun: str

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.busy: dict[str, Task] = {}

    def start(self, task: Task) -> None:
        id = f"train-{token_hex(8)}"
        self.busy[id] = task
        self._send(id, msgspec.json.encode(task).decode())

    def finished(self) -> list[tuple[Task, Result]]:
        """The tasks that are done, after a short wait for one."""
        done = [
            (self.busy.pop(id), msgspec.json.decode(answer, type=Result))
            for id, answer in self._answers().items()
        ]
        for _, result in done:
            if result.error:
                raise ClickException(result.error)
        return done

    @abstractmethod
    def _send(self, id: str, task: str) -> None: ...

    @abstractmethod
    def _answers(self) -> dict[str, bytes]: ...


class _Processes(Crew):
    def __init__(
        self, pool: ProcessPoolExecutor, size: int, shelf: Shelf, plugins_dir: Path | None
    ) -> None:
        super().__init__(shelf)
        self.size, self.noun = size, "process" if size == 1 else "processes"
        self._pool, self._plugins_dir = pool, plugins_dir
        self._futures: dict[Future[bytes], str] = {}

    def _send(self, id: str, task: str) -> None:
        self._futures[self._pool.submit(_perform, task, self._plugins_dir, self.shelf)] = id

    def _answers(self) -> dict[str, bytes]:
        done, _ = wait(self._futures, _WAIT_SECONDS, FIRST_COMPLETED)
        return {self._futures.pop(future): future.result() for future in done}


def _perform(task: str, plugins_dir: Path | None, shelf: Shelf) -> bytes:
    return perform(task, registry_of(plugins_dir), shelf)


class _Workers(Crew):
    def __init__(self, queues: Queues) -> None:
        super().__init__(RedisShelf(queues.redis))
        self.size = queues.count_workers()
        self.noun = "worker" if self.size == 1 else "workers"
        self._queues = queues
        self._sent: dict[str, str] = {}
        self._heard_at = self._checked_at = monotonic()

    def cancel(self) -> None:
        for id in self._sent:
            self._queues.cancel(id)

    def _send(self, id: str, task: str) -> None:
        self._sent[id] = task
        arguments, queues = (_result_key(id), task), self._queues
        queues.ensure(
            id, "training.jobs.perform_task", arguments, 3 * SLICE_SECONDS, queues.background
        )

    def _answers(self) -> dict[str, bytes]:
        sleep(_POLL_SECONDS)
        redis = self._queues.redis
        found = {id: redis.getdel(_result_key(id)) for id in self._sent}
        answers = {id: answer for id, answer in found.items() if isinstance(answer, bytes)}
        for id in answers:
            del self._sent[id]
            self._heard_at = monotonic()
        if monotonic() > self._heard_at + _PATIENCE_SECONDS:
            raise ClickException("The workers have stopped answering. See their logs.")
        if monotonic() > self._checked_at + 5 * SLICE_SECONDS:
            self._checked_at = monotonic()
            self.size = max(1, self._queues.count_workers())
            for id, task in self._sent.items():
                self._send(id, task)  # This queues it again only if it was lost.
        return answers


def _result_key(id: str) -> str:
    return f"tabletop:result:{id}"


@contextmanager
def local_crew(processes: int, plugins_dir: Path | None) -> Iterator[Crew]:
    with TemporaryDirectory() as folder, process_pool(processes) as pool:
        yield _Processes(pool, processes, FolderShelf(Path(folder)), plugins_dir)


@contextmanager
def worker_crew(queues: Queues) -> Iterator[Crew]:
    crew = _Workers(queues)
    try:
        yield crew
    finally:
        crew.cancel()
