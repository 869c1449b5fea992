"""Starting the private Redis, and getting its files into a state that it can read."""

import shlex
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import Event, Thread

from redis.exceptions import RedisError

from ..storage import append_only, disk
from ..storage.append_only import AppendOnlyFiles
from ..storage.binary import fetch_server, find_server, servers_on_path
from ..storage.connection import StorageError, connect_single
from ..storage.private import PrivateRedis
from .supervisor import Child, Supervisor, spawn, warn


def start_private(stack: ExitStack, data_dir: Path) -> tuple[Supervisor, str]:
    """Run the folder's own Redis until the stack closes; give its supervisor and its URL."""
    private = PrivateRedis(data_dir)
    stack.enter_context(private.claimed())
    binary = find_server(warn)
    supervisor = stack.enter_context(Supervisor())
    _Starter(private, supervisor).start(binary)
    run_thread(stack, disk.watch, data_dir, private.socket, warn)
    return supervisor, private.url


def run_thread(stack: ExitStack, work: Callable[..., None], *arguments: object) -> None:
    """`work` is also given an event, which is set when the stack closes."""
    stack.callback((done := Event()).set)
    Thread(target=work, args=(*arguments, done), daemon=True).start()


def answers(url: str) -> bool:
    """Whether a Redis has loaded its files. It refuses PING while it cannot write to them."""
    try:
        with connect_single(url) as client:
            return not client.info("persistence")["loading"]
    except RedisError:
        return False


class _Starter:
    def __init__(self, private: PrivateRedis, supervisor: Supervisor) -> None:
        self._private = private
        self._supervisor = supervisor
        self._files = AppendOnlyFiles(private.data_dir)

    def start(self, binary: str) -> None:
        if self._files.ends_in_zero():
            self._mend_end()
        started = (
            self._runs(binary)
            or (self._mend_end() and self._runs(binary))
            or (self._convert(binary) and self._runs(binary))
        )
        if not started:
            raise StorageError(f"Redis would not start. {self._private.log_file} says why.")
        if self._files.snapshot() and disk.has_room_to_rewrite(self._private.data_dir):
            self._rewrite()

    def _runs(self, binary: str) -> bool:
        redis = Child("Redis", lambda: spawn(self._private.command(binary)))
        self._supervisor.redis = redis
        self._supervisor.wait_until(lambda: answers(self._private.url) or not redis.is_running)
        if not redis.is_running:
            redis.close()
        return redis.is_running

    def _mend_end(self) -> bool:
        """Cut off what a power cut left after the last whole write; false if there is none."""
        if (damage := self._files.damage()) is None:
            return False
        file, dropped = damage.file, damage.file.stat().st_size - damage.sound
        if not damage.is_at_end:
            raise StorageError(
                f"{file} is damaged after byte {damage.sound:,}, and writes follow that may be "
                "acknowledged moves, so nothing was changed. Restore a backup. Or, to give up "
                f"the last {dropped:,} bytes, copy the folder and run: "
                f"truncate -s {damage.sound} {shlex.quote(str(file))}"
            )
        copy = self._files.keep_copy()
        append_only.cut(file, damage.sound)
        warn(
            f"Repaired {file}: dropped {dropped:,} bytes of an unfinished write from its end, as a "
            "power cut leaves. Nobody was told of that write, unless the disk ignores fsync: then "
            f"the last moves may be lost. A copy of the files as they were is in {copy}."
        )
        return True

    def _convert(self, failed: str) -> bool:
        """Put a snapshot by another server into plain commands; false if that is not the cure."""
        if (snapshot := self._files.snapshot()) is None:
            return False
        if append_only.is_empty(snapshot):
            copy = self._files.keep_copy()
            append_only.cut(snapshot, 0)
        else:
            others = (each for each in servers_on_path(lambda _: None) if each != failed)
            maker = append_only.maker_of(snapshot)
            if not (any(map(self._runs, others)) or self._runs(fetch_server(maker, warn))):
                return False
            copy = self._files.keep_copy()
            self._rewrite()
            self._supervisor.stop_redis()
            if self._files.snapshot():
                return False
        warn(
            f"{failed} could not read {snapshot.name}, which another server wrote, so the files "
            f"were put in a form that Redis and Valkey share. A copy of the old ones is in {copy}."
        )
        return True

    def _rewrite(self) -> None:
        with connect_single(self._private.url) as client:

            def is_done() -> bool:
                state = client.info("persistence")
                return not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"])

            client.bgrewriteaof()
            self._supervisor.wait_until(is_done)
