"""The outbox: a stream of messages for each partition, which each reaction reads as a group."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from redis.exceptions import OutOfMemoryError, ResponseError

from . import keys
from .store import Store

_BATCH = 100
PARK_AFTER = 60_000
"""Milliseconds for which a message is left to other sweepers, by one that lacks its reaction."""
_CONSUMER = "sweeper"
"""Entries are taken over by how long they have lain, so all readers can share one name."""


class Message(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A pointer to a commit. It holds nothing of the commit, and so no secret."""

    log: str
    version: int
    topic: str = msgspec.field(name="sort")
    only: str = ""
    """The one reaction that has yet to deal with it, if it was posted again."""
    since: int = 0
    """When it was first posted, if it was posted again."""
    failures: int = 0

    def is_for(self, reaction: str) -> bool:
        return self.only in ("", reaction)


class Subscription(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a reaction listens to. The store keeps it for processes that lack the reaction."""

    kind: str
    topic: str
    on: str = ""
    """For tables, the general topic that is published under the name `topic`."""
    tag: str = ""
    """It is published only for tables that have this tag."""
    is_lasting: bool = True
    """Whether it goes on being published while the reaction is left out."""
    before_delete: bool = False

    def covers(self, message: Message) -> bool:
        return (keys.kind_and_id(message.log)[0], message.topic) == (self.kind, self.topic)


class Delivery(NamedTuple):
    partition: int
    id: bytes
    message: Message

    @property
    def since(self) -> int:
        return self.message.since or int(self.id.partition(b"-")[0])


class Backlog(NamedTuple):
    """What one reaction has before it in one partition."""

    has_new: bool = True
    has_pending: bool = False


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store

    def reactions(self) -> dict[str, Subscription]:
        """Every reaction that has been recorded, whether this process has it or not."""
        found = self._store.redis.hgetall(keys.REACTIONS).items()
        return {
            name.decode(): msgspec.json.decode(topic, type=Subscription) for name, topic in found
        }

    def record(self, reactions: Mapping[str, Subscription]) -> None:
        """From now on their messages are kept for them, also by processes that lack them."""
        known = self.reactions()
        new = {name: topic for name, topic in reactions.items() if known.get(name) != topic}
        # A full store makes no messages either.
        with suppress(OutOfMemoryError):
            for name, topic in new.items():
                self._store.redis.hset(keys.REACTIONS, name, msgspec.json.encode(topic))

    def lengths(self) -> list[int]:
        """How many entries each partition holds."""
        pipeline = self._store.redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            pipeline.xlen(keys.outbox(partition))
        # One spoilt key, which `verify` names, must not stop the other partitions.
        return [n if isinstance(n, int) else 0 for n in pipeline.execute(raise_on_error=False)]

    def backlogs(self, partition: int) -> dict[str, Backlog]:
        """By reaction. One look spares each the questions to which the answer is nothing."""
        end = self.end(partition)
        return {
            name: Backlog(group["last-delivered-id"] != end, group["pending"] > 0)
            for name, group in self._groups(partition).items()
        }

    def post(self, message: Message) -> None:
        key = keys.outbox(keys.partition_of(message.log))
        self._store.redis.xadd(key, msgspec.to_builtins(message))

    def take_new(self, reaction: str, partition: int) -> list[Delivery]:
        """What the reaction has not seen. It stays pending until it is acknowledged."""
        redis, key = self._store.redis, keys.outbox(partition)
        try:
            found = redis.xreadgroup(reaction, _CONSUMER, {key: ">"}, count=_BATCH)
        except ResponseError as error:
            if "NOGROUP" not in str(error):
                raise
            # Another sweeper may be making the same group.
            with suppress(ResponseError):
                redis.xgroup_create(key, reaction, "0", mkstream=True)
            return []
        return _deliveries(partition, found[0][1] if found else [])

    def take_over(self, reaction: str, partition: int, idle: int) -> tuple[list[Delivery], int]:
        """What has been pending for so many milliseconds, and how often the first was delivered."""
        redis, key = self._store.redis, keys.outbox(partition)
        oldest = redis.xpending_range(key, reaction, "-", "+", 1, idle=idle)
        if not oldest:
            return [], 0
        found = redis.xautoclaim(key, reaction, _CONSUMER, idle, oldest[0]["message_id"], _BATCH)
        return _deliveries(partition, found[1]), oldest[0]["times_delivered"]

    def acknowledge(self, reaction: str, deliveries: Collection[Delivery]) -> None:
        """They are all of one partition."""
        if first := next(iter(deliveries), None):
            ids = [delivery.id for delivery in deliveries]
            self._store.redis.xack(keys.outbox(first.partition), reaction, *ids)

    def post_again(self, reaction: str, delivery: Delivery, failures: int) -> None:
        """Move it to the end, so that what waits for long does not keep the rest from a trim."""
        changes = {"only": reaction, "since": delivery.since, "failures": failures}
        self.post(msgspec.structs.replace(delivery.message, **changes))
        self.acknowledge(reaction, [delivery])

    def set_aside(self, reaction: str, delivery: Delivery) -> None:
        message = Message(
            delivery.message.log, delivery.message.version, delivery.message.topic, reaction
        )
        self._store.redis.sadd(keys.set_aside(delivery.partition), msgspec.json.encode(message))
        self.acknowledge(reaction, [delivery])

    def all_set_aside(self) -> list[Message]:
        pipeline = self._store.redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            pipeline.smembers(keys.set_aside(partition))
        members = sorted(member for found in pipeline.execute() for member in found)
        return [msgspec.json.decode(member, type=Message) for member in members]

    def bring_back(self, message: Message) -> None:
        """Give a message that was set aside another try."""
        self.post(message)
        key = keys.set_aside(keys.partition_of(message.log))
        self._store.redis.srem(key, msgspec.json.encode(message))

    def unfinished(self, reaction: str, partition: int) -> Iterator[Delivery]:
        """What the reaction has not acknowledged, oldest first. It changes nothing."""
        redis, key = self._store.redis, keys.outbox(partition)
        seen, start = self._groups(partition).get(reaction, {}).get("last-delivered-id"), b"-"
        while seen and (pending := redis.xpending_range(key, reaction, start, seen, _BATCH)):
            for entry in pending:
                id = entry["message_id"]
                yield from _deliveries(partition, redis.xrange(key, id, id))
            start = b"(" + id
        yield from self.after(partition, seen or b"0-0")

    def after(self, partition: int, id: bytes) -> Iterator[Delivery]:
        key = keys.outbox(partition)
        while found := self._store.redis.xrange(key, b"(" + id, "+", _BATCH):
            yield from _deliveries(partition, found)
            id = found[-1][0]

    def end(self, partition: int) -> bytes:
        last = self._store.redis.xrevrange(keys.outbox(partition), count=1)
        return bytes(last[0][0]) if last else b"0-0"

    def open_messages(self, own: Mapping[str, Subscription]) -> Iterator[Message]:
        """All that any reaction has yet to deal with, but for what is set aside."""
        topics = {**self.reactions(), **own}
        for partition in keys.PARTITIONS:
            for reaction in sorted({*topics, *self._groups(partition)}):
                for each in self._wanted(reaction, topics.get(reaction), partition):
                    yield Message(
                        each.message.log, each.message.version, each.message.topic, reaction
                    )
        # Last, since a message is parked before it is trimmed.
        yield from self.all_parked()

    def park(self, message: Message) -> None:
        """Keep it out of the way until a sweeper has the reaction that it is `only` for."""
        self._store.redis.xadd(keys.parked(message.only), msgspec.to_builtins(message))

    def all_parked(self) -> Iterator[Message]:
        redis = self._store.redis
        for key in sorted(set(redis.scan_iter(keys.parked("*"), count=1000))):
            yield from (_message(fields) for _, fields in redis.xrange(key))

    def unpark(self, reactions: Collection[str]) -> None:
        """Post a batch of what was parked for each of them."""
        redis = self._store.redis
        pipeline = redis.pipeline(transaction=False)
        for reaction in reactions:
            pipeline.xrange(keys.parked(reaction), count=_BATCH)
        for reaction, entries in zip(reactions, pipeline.execute(), strict=True):
            for id, fields in entries:
                self.post(_message(fields))
                redis.xdel(keys.parked(reaction), id)

    def trim(self, own: Collection[str], partition: int) -> None:
        """Drop what every reaction is past. What an absent one still wants is parked first."""
        redis, key = self._store.redis, keys.outbox(partition)
        # In this order: what is delivered between the two reads then counts as not yet seen.
        groups, places = self._groups(partition), []
        if not groups.keys() >= set(own) or redis.exists(keys.BACKING_UP):
            return
        absent = {name: topic for name, topic in self.reactions().items() if name not in own}
        # A group with no record may want anything, so it is waited for like one of our own.
        for reaction in groups.keys() - absent.keys():
            time, number = _numbers(groups[reaction]["last-delivered-id"])
            places.append((time, number + 1))
            if groups[reaction]["pending"] and (oldest := redis.xpending(key, reaction)["min"]):
                places.append(_numbers(oldest))
        end = self._park_before(min(places), absent, partition)
        redis.xtrim(key, minid="{}-{}".format(*end), approximate=False)

    def _park_before(
        self, end: tuple[int, int], absent: Mapping[str, Subscription], partition: int
    ) -> tuple[int, int]:
        """Gives how far the stream can be trimmed: to `end`, or to a message too new to park."""
        old, recent = [], (self._store.now() - PARK_AFTER, 0)
        for reaction, topic in absent.items():
            for each in self._wanted(reaction, topic, partition):
                if (place := _numbers(each.id)) >= min(end, recent):
                    end = min(end, place)
                    break
                old.append((place, msgspec.structs.replace(each.message, only=reaction)))
        for place, message in old:
            if place < end:
                self.park(message)
        return end

    def _wanted(
        self, reaction: str, topic: Subscription | None, partition: int
    ) -> Iterator[Delivery]:
        for each in self.unfinished(reaction, partition):
            if each.message.is_for(reaction) and (
                topic.covers(each.message) if topic else each.message.log
            ):
                yield each

    def _groups(self, partition: int) -> dict[str, Any]:
        redis, key = self._store.redis, keys.outbox(partition)
        groups = redis.xinfo_groups(key) if redis.exists(key) else ()
        return {group["name"].decode(): group for group in groups}


def _numbers(id: bytes) -> tuple[int, int]:
    time, number = id.split(b"-")
    return int(time), int(number)


def _deliveries(partition: int, entries: list[tuple[bytes, Any]]) -> list[Delivery]:
    return [Delivery(partition, id, _message(fields)) for id, fields in entries if id]


def _message(fields: dict[bytes, bytes]) -> Message:
    try:
        texts = {name.decode(): value.decode() for name, value in fields.items()}
        return msgspec.convert(texts, Message, strict=False)
    except ValueError:
        # No reaction wants this, so each acknowledges it and it holds nothing up.
        return Message("", 0, "")
