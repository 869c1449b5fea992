"""Comparing the indexes, summaries and due set with the logs, on a store that is in use."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from . import keys
from .indexes import Listing, member_name
from .store import Store

_DUE_SLACK = 120_000
"""The sweeper puts off a table that it has just checked, by up to a minute."""
_NOT_DUE = "It does not belong in the due set."


class Place(NamedTuple):
    """A member of one sorted set."""

    key: str
    member: bytes


class Audit:
    """It starts from a survey, which goes stale, so Redis makes each comparison afresh."""

    def __init__(self, store: Store, mend: bool) -> None:
        self._store = store
        self._mend = mend
        self.places: defaultdict[str, set[Place]] = defaultdict(set)
        """Where each log was found."""
        self._summarised: set[str] = set()
        self.is_blocked = False
        """Whether a key that every comparison reads is of the wrong type."""

    @property
    def names(self) -> set[str]:
        """Every log that something beside the logs speaks of."""
        return {*self.places, *self._summarised}

    def survey(self) -> Iterator[str]:
        """Read every sorted set. Yields what is wrong with the sets themselves."""
        redis = self._store.redis
        yield from self._survey_partitions()
        indexes = {key.decode() for key in redis.scan_iter(keys.ALL_INDEXES, count=1000)}
        for key in sorted({*indexes, *map(keys.due, keys.PARTITIONS)}):
            if redis.type(key) not in (b"zset", b"none"):
                if self._mend:
                    redis.delete(key)
                yield f"The key {key} is not a sorted set."
                continue
            for member, _ in redis.zscan_iter(key, count=1000):
                name = member.decode(errors="replace")
                id = member_name(name) if key in indexes else name
                if key.startswith(keys.prefix(keys.partition_of(id))):
                    self.places[id].add(Place(key, member))
                    continue
                if self._mend:
                    redis.zrem(key, member)
                yield f"The key {key} holds {name[:80]}, which does not belong in it."

    def compare(self, id: str, head: bytes, listing: Listing) -> list[str] | None:
        """What is wrong with how a log is listed, or None if it has moved on from `head`."""
        partition, member = keys.partition_of(id), listing.member.encode()
        # Each place that it belongs in, with its right score and the highest that will do.
        right = {Place(keys.index(partition, name), member): (0, 0) for name in listing.indexes}
        due = Place(keys.due(partition), id.encode())
        if listing.due is not None:
            right[due] = (listing.due, max(listing.due, self._store.now() + _DUE_SLACK))
        unchecked = {due} if listing.is_due_a_guess else set()
        places = sorted({*self.places.get(id, ()), *right} - unchecked)
        arguments: list[bytes | str | int] = [head, int(self._mend), id, listing.summary]
        for place in places:
            arguments += [place.member, *right.get(place, ("", ""))]
        script_keys = [keys.log(id), keys.summaries(partition), *(place.key for place in places)]
        if (wrong := self._store.run("relist", script_keys, arguments)) is None:
            return None
        faults = ["Its summary is missing or wrong.", *(_fault(p, p in right) for p in places)]
        return [faults[number] for number in wrong]

    def _survey_partitions(self) -> Iterator[str]:
        redis = self._store.redis
        types = {keys.summaries: b"hash", keys.outbox: b"stream", keys.set_aside: b"set"}
        for partition, (key_in, wanted) in product(keys.PARTITIONS, types.items()):
            key = key_in(partition)
            if redis.type(key) not in (wanted, b"none"):
                self.is_blocked = not self._mend
                if self._mend:
                    redis.delete(key)
                yield f"The key {key} is not a {wanted.decode()}."
            elif wanted == b"hash":
                names = (name for name, _ in redis.hscan_iter(key, count=1000))
                self._summarised |= {name.decode(errors="replace") for name in names}


def _fault(place: Place, belongs: bool) -> str:
    _, is_index, name = place.key.partition(":index:")
    if not is_index:
        return "It is missing from the due set, or late in it." if belongs else _NOT_DUE
    index = "a person's index" if name.startswith("browser:") else f"the index {name}"
    return f"It is missing from {index}." if belongs else f"It does not belong in {index}."
