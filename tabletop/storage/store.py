"""The logs in Redis: one stream each, written by one script."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from importlib.resources import files
from time import monotonic
from typing import Any, NamedTuple

from redis import RedisCluster
from redis.exceptions import ResponseError
from redis.exceptions import TimeoutError as RedisTimeout

from ..tables.refusals import Refused
from . import keys
from .batching import Batches
from .connection import StorageError, connect, database_of
from .indexes import Listing, member_name
from .replica_counts import ReplicaCounts
from .replicas import Replicas

FORMAT_VERSION = 3
_SNAPSHOT_SECONDS = 365 * 86_400
_CLOCK_CHECK_SECONDS = 1.0
_QUIET_SECONDS = 5.0


class Entry(NamedTuple):
    """`id` is the version and a random number, so that a head names one history and no other."""

    id: bytes
    record: bytes


class Announcement(NamedTuple):
    """A commit, as announced to every web process."""

    log: str
    previous: bytes
    entry: Entry
    """Without its record, if the log is new."""
    audience: Sequence[str] = ()
    """The people whom it concerns."""


def new_entry(version: int, record: bytes) -> Entry:
    return Entry(b"%d-%d" % (version, secrets.randbits(31)), record)


def version_of(id: bytes) -> int:
    """Of an entry; 0 for the empty head of a log that does not exist."""
    return int(id.partition(b"-")[0] or 0)


def script_source(name: str) -> str:
    return files(__package__).joinpath(f"{name}.lua").read_text()


def _blame(error: ResponseError) -> Exception:
    """A key of the wrong type is one table's trouble, and must not pass for an outage."""
    if "WRONGTYPE" in str(error):
        return Refused("damaged-log", "A key of this table in the store has the wrong type.")
    return error


class Store:
    """It connects on first use, so a process can start while Redis is away."""

    def __init__(self, url: str, wait_replicas: int | ReplicaCounts = 0) -> None:
        self.url = url
        self.replicas = Replicas(lambda: self.redis, wait_replicas)
        self._scripts: dict[str, Any] = {}
        self._clock = (0, float("-inf"))

    @cached_property
    def redis(self) -> Any:
        client = connect(self.url)
        found = client.get(keys.FORMAT)
        if found is None:
            client.set(keys.FORMAT, FORMAT_VERSION, nx=True)
        elif not found.isdigit() or int(found) > FORMAT_VERSION:
            raise StorageError(
                f"The games are stored in format {found.decode(errors='replace')}, and this "
                f"version of Tabletop reads format {FORMAT_VERSION}. Upgrade it."
            )
        return client

    @cached_property
    def channel(self) -> str:
        return keys.commits(database_of(self.redis))

    def format(self) -> int:
        return int(self.redis.get(keys.FORMAT) or FORMAT_VERSION)

    @cached_property
    def secret(self) -> bytes:
        """A random value that all the servers of this store share."""
        fresh = secrets.token_bytes(32)
        # It is read first, because a store that is full refuses even a write that changes nothing.
        found = self.redis.get(keys.SECRET) or self.redis.set(keys.SECRET, fresh, nx=True, get=True)
        return bytes(found or fresh)

    def run(self, script: str, script_keys: Sequence[str], arguments: Sequence[Any]) -> Any:
        try:
            return self._script(script)(script_keys, arguments)
        except ResponseError as error:
            raise _blame(error) from None

    def _script(self, name: str) -> Any:
        if name not in self._scripts:
            self._scripts[name] = self.redis.register_script(script_source(name))
        return self._scripts[name]

    @cached_property
    def _appends(self) -> Batches:
        return Batches(self.redis)

    @cached_property
    def _reads(self) -> Batches:
        return Batches(self.redis)

    def _batched(self, batches: Batches, command: Sequence[Any], alone: Callable[[], Any]) -> Any:
        try:
            # One node's trouble must not hold up the commands for a cluster's others.
            return alone() if isinstance(self.redis, RedisCluster) else batches.run(command, alone)
        except ResponseError as error:
            raise _blame(error) from None

    def _append(self, script_keys: Sequence[str], arguments: Sequence[Any]) -> Any:
        script = self._script("append")
        command = ["EVALSHA", script.sha, len(script_keys), *script_keys, *arguments]
        return self._batched(self._appends, command, lambda: script(script_keys, arguments))

    def now(self) -> int:
        """Redis's time in milliseconds, read once a second and carried forward in between."""
        if monotonic() - self._clock[1] > _CLOCK_CHECK_SECONDS:
            seconds, microseconds = self.redis.time()
            self._clock = (seconds * 1000 + microseconds // 1000, monotonic())
        time, read_at = self._clock
        return time + int((monotonic() - read_at) * 1000)

    def read(self, name: str, start: bytes = b"-", count: int | None = None) -> list[Entry]:
        """The log from the entry `start` on, that one included."""
        command = ["XRANGE", keys.log(name), start, "+", *(("COUNT", count) if count else ())]
        entries = self._batched(self._reads, command, lambda: self.redis.execute_command(*command))
        if entries:
            self.replicas.note_read(name, entries[-1][0])
        return [Entry(id, fields.get(b"r", b"")) for id, fields in entries]

    def append(
        self,
        name: str,
        head: bytes,
        entries: Sequence[Entry],
        before: Listing,
        after: Listing,
        mover: str = "",
        topics: Iterable[str] = (),
    ) -> bool:
        """Append if `head` is still the last entry (empty for a new log); otherwise do nothing.

        A commit that is a move is counted under `mover`. Each topic gets an outbox message.
        """
        partition = keys.partition_of(name)
        joined, left = after.indexes - before.indexes, before.indexes - after.indexes
        indexes = [keys.index(partition, index) for index in (*joined, *left)]
        due = "" if after.due is None else after.due
        arguments = [head, name, after.member, due, after.summary, " ".join(topics), mover]
        arguments += [len(joined), self.channel, ",".join(before.audience | after.audience)]
        arguments += [part for entry in entries for part in entry]
        shared = [key(partition) for key in (keys.moves, keys.summaries, keys.outbox, keys.due)]
        if not self._append([keys.log(name), *shared, *indexes], arguments):
            return False
        self.replicas.confirm(name, entries[-1].id)
        return True

    def remove(self, name: str, head: bytes, listing: Listing) -> bool:
        """Delete a log if `head` is still its last entry."""
        partition = keys.partition_of(name)
        indexes = [keys.index(partition, index) for index in listing.indexes]
        shared = [key(partition) for key in (keys.summaries, keys.due, keys.erased)]
        script_keys = [keys.log(name), *shared, *indexes]
        return bool(self.run("remove", script_keys, [head, name, listing.member]))

    def erase(self, name: str, head: bytes, record: bytes) -> bool:
        """Leave only this record of a log, which must not change how it is listed."""
        script_keys = [keys.log(name), keys.erased(keys.partition_of(name))]
        return bool(self.run("erase", script_keys, [head, *new_entry(1, record)]))

    def names(self) -> list[str]:
        """The name of every log, found without trusting the indexes."""
        found = self.redis.scan_iter(keys.ALL_LOGS, count=1000)
        return sorted({key.decode().partition(":log:")[2] for key in found})

    def tables(self) -> list[str]:
        return [name for name in self.names() if keys.kind_and_id(name)[0] == keys.TABLE]

    def summaries(self, names: Sequence[str]) -> list[tuple[int, bytes]]:
        """Each log's version, and its summary as it was a moment later. Either may be empty."""
        pipeline = self.redis.pipeline(transaction=False)
        for name in names:
            pipeline.xrevrange(keys.log(name), count=1)
            pipeline.hget(keys.summaries(keys.partition_of(name)), name)
        found = [
            None if isinstance(each, Exception) else each
            for each in pipeline.execute(raise_on_error=False)
        ]
        return [
            (version_of(last[0][0]) if last else 0, summary or b"")
            for last, summary in zip(found[::2], found[1::2], strict=True)
        ]

    def page(self, index: str, before: str | None, count: int) -> list[str]:
        """The newest members of an index that sort below `before`."""
        pipeline = self.redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            start = f"({before}" if before else "+"
            pipeline.zrevrangebylex(keys.index(partition, index), start, "-", 0, count)
        members = (member.decode() for found in pipeline.execute() for member in found)
        return sorted(members, reverse=True)[:count]

    def is_listed(self, index: str, member: str) -> bool:
        key = keys.index(keys.partition_of(member_name(member)), index)
        return self.redis.zscore(key, member) is not None

    def snapshot(self, name: str) -> tuple[bytes, bytes]:
        """The id of an entry, and the log folded that far; both empty if there is none."""
        head, _, folded = bytes(self.redis.get(keys.snapshot(name)) or b"").partition(b" ")
        return head, folded

    def keep_snapshot(self, name: str, head: bytes, folded: bytes) -> None:
        # It only saves time, and a store that is full or read-only can still be read.
        with suppress(ResponseError):
            self.redis.set(keys.snapshot(name), b"%b %b" % (head, folded), ex=_SNAPSHOT_SECONDS)

    def due(self, until: int | str, most: int = -1) -> list[str]:
        """Tables that need the server by that time, at `most` so many from each partition."""
        pipeline = self.redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            pipeline.zrangebyscore(keys.due(partition), "-inf", until, 0, most)
        return [name.decode() for found in pipeline.execute() for name in found]

    def postpone(self, name: str, head: bytes, due: int | None) -> None:
        script_keys = [keys.log(name), keys.due(keys.partition_of(name))]
        self.run("postpone", script_keys, [head, name, "" if due is None else due])

    def head(self, name: str) -> bytes:
        try:
            last = self.redis.xrevrange(keys.log(name), count=1)
        except ResponseError as error:
            raise _blame(error) from None
        return bytes(last[0][0]) if last else b""

    def announcements(self) -> Iterator[Announcement | None]:
        """Every commit from now on. None comes each time the subscription is confirmed.

        The client subscribes again by itself after a break, and commits may have been missed.
        """
        with self.redis.pubsub() as subscription:
            subscription.subscribe(self.channel)
            pinged = False
            while True:
                message = subscription.get_message(timeout=_QUIET_SECONDS)
                if message is None and pinged:
                    raise RedisTimeout("the subscription has gone silent")
                if pinged := message is None:
                    subscription.ping()
                elif message["type"] == "subscribe":
                    yield None
                elif message["type"] == "message":
                    name, audience, previous, id, record = message["data"].split(b" ", 4)
                    people = audience.decode().split(",") if audience else ()
                    yield Announcement(name.decode(), previous, Entry(id, record), people)
