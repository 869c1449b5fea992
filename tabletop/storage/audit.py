"""Comparing the indexes, summaries and due set with the logs, on a store that is in use."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from . import keys
from .indexes import Listing, member_name
from .store import Store

_DUE_SLACK = 120_000
"""The sweeper puts off a table that it has just seen to, by up to a minute."""
_NOT_DUE = "It does not belong in the due set."


class Place(NamedTuple):
    """A member of one sorted set."""

    key: str
    member: bytes


class Audit:
    """It starts from a survey, which goes stale, so each mismatch is put to Redis again."""

    def __init__(self, store: Store, mend: bool) -> None:
        self._store = store
        self._mend = mend
        self.places: defaultdict[str, dict[Place, float]] = defaultdict(dict)
        """Where each log was found, with its score there."""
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
            for member, score in redis.zscan_iter(key, count=1000):
                name = member.decode(errors="replace")
                id = member_name(name) if key in indexes else name
                if key.startswith(keys.prefix(keys.partition_of(id))):
                    self.places[id][Place(key, member)] = score
                    continue
                if self._mend:
                    redis.zrem(key, member)
                yield f"The key {key} holds {name[:80]}, which does not belong in it."

    def compare(self, id: str, head: bytes, listing: Listing) -> list[str] | None:
        """What is wrong with how a log is listed, or None if it has moved on from `head`."""
        is_wrong = resummarise(self._store, id, head, listing.summary, self._mend)
        faults = None if is_wrong is None else self._compare_places(id, head, listing)
        if faults is not None and is_wrong:
            faults.append("Its summary is missing or wrong.")
        return faults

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

    def _compare_places(self, id: str, head: bytes, listing: Listing) -> list[str] | None:
        found, right = self.places.get(id, {}), self._right_places(id, listing)
        if listing.is_due_a_guess:
            due = Place(keys.due(keys.partition_of(id)), id.encode())
            found.pop(due, None)
            right.pop(due, None)
        if found.keys() == right.keys() and all(found[at] <= right[at][1] for at in right):
            return []
        places = sorted({*found, *right})
        arguments: list[bytes | str | int] = [head, int(self._mend)]
        for place in places:
            arguments += [place.member, *right.get(place, ("", ""))]
        wrong = self._store.run("relist", [keys.log(id), *(p.key for p in places)], arguments)
        if wrong is None:
            return None
        return [_fault(place, place in right) for place in (places[n - 1] for n in wrong)]

    def _right_places(self, id: str, listing: Listing) -> dict[Place, tuple[int, int]]:
        """Each with its right score and the highest that will do."""
        partition, member = keys.partition_of(id), listing.member.encode()
        right = {Place(keys.index(partition, name), member): (0, 0) for name in listing.indexes}
        if listing.due is not None:
            latest = max(listing.due, self._store.now() + _DUE_SLACK)
            right[Place(keys.due(partition), id.encode())] = (listing.due, latest)
        return right


def resummarise(store: Store, name: str, head: bytes, summary: bytes, mend: bool) -> bool | None:
    """Whether the stored summary was another than this; None if the log has left `head`."""
    script_keys = [keys.log(name), keys.summaries(keys.partition_of(name))]
    answer = store.run("resummarise", script_keys, [head, int(mend), name, summary])
    return None if answer is None else bool(answer)


def _fault(place: Place, belongs: bool) -> str:
    _, is_index, name = place.key.partition(":index:")
    if not is_index:
        return "It is missing from the due set, or late in it." if belongs else _NOT_DUE
    index = "a person's index" if name.startswith("browser:") else f"the index {name}"
    return f"It is missing from {index}." if belongs else f"It does not belong in {index}."
