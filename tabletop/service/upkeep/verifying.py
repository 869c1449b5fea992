"""Checking that every log folds, and that all that is kept beside the logs agrees with them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from attrs import frozen

from ...storage import keys
from ...storage.audit import Audit
from ...storage.indexes import UNLISTED
from ...storage.outbox import Message
from ...storage.store import version_of
from ...tables.refusals import Refused
from ..core import Service
from ..kinds import Kind, Outline
from ..logs import records_of
from . import Track

_TRIES = 10


@frozen
class Finding:
    grade: Literal["sound", "unchecked", "fault", "mendable"]
    log: str | None
    text: str = ""


def verify(service: Service, rebuild: bool, track: Track) -> Iterator[Finding]:
    """At least one finding for each log, and one for each fault."""
    store = service.store
    if store.redis.exists(keys.RESTORING):
        yield Finding("fault", None, "A restore was cut short. Run it again with the same file.")
    audit = Audit(store, mend=rebuild)
    for fault in audit.survey():
        yield Finding("mendable", None, fault)
    if audit.is_blocked:
        return
    yield from _verify_outbox(service, rebuild)
    posted = _Posted(service, rebuild)
    for name in track(sorted({*store.names(), *audit.names}), "Verifying"):
        try:
            yield from _verify_log(service, audit, posted, name)
        except Refused as refusal:
            yield _refused(name, refusal)


def _verify_outbox(service: Service, rebuild: bool) -> Iterator[Finding]:
    own, set_aside = service.reactions.subscriptions, service.outbox.all_set_aside()
    for message in set_aside:
        if message.only in own:
            if rebuild:
                service.outbox.bring_back(message)
            text = f"The reaction {message.only} kept failing, and gave up."
            yield Finding("mendable", message.log, text)
    waiting = Counter(message.only for message in {*service.outbox.open_messages(own), *set_aside})
    for reaction in sorted(waiting.keys() - own.keys()):
        text = (
            f"The reaction {reaction} is not loaded. Messages kept for it: {waiting[reaction]:,}."
        )
        yield Finding("unchecked", None, text)


def _refused(name: str, refusal: Refused) -> Finding:
    return Finding(
        "unchecked" if refusal.code == "plugin-missing" else "fault", name, refusal.detail
    )


class _Posted:
    """The topics that the outbox holds for each log. It is read on as it grows."""

    def __init__(self, service: Service, mend: bool) -> None:
        self._service = service
        self._mend = mend
        self._read_to: defaultdict[int, bytes] = defaultdict(lambda: b"0-0")
        elsewhere = (*service.outbox.all_set_aside(), *service.outbox.all_parked())
        self._found = {(message.log, message.topic) for message in elsewhere}

    def lacks(self, name: str, head: bytes, topic: str) -> bool:
        outbox, partition = self._service.outbox, keys.partition_of(name)
        for delivery in outbox.after(partition, self._read_to[partition]):
            self._found.add((delivery.message.log, delivery.message.topic))
            self._read_to[partition] = delivery.id
        if (name, topic) in self._found or self._service.store.head(name) != head:
            return False
        if self._mend:
            outbox.post(Message(name, version_of(head), topic))
        return True


def _verify_log(service: Service, audit: Audit, posted: _Posted, name: str) -> list[Finding]:
    kind, id = keys.kind_and_id(name)
    if kind not in service.kinds:
        return [Finding("unchecked", name, "Nothing that is loaded knows its kind. It is kept.")]
    logs = service.kinds[kind]
    for _ in range(_TRIES):
        entries = service.store.read(name)
        head = entries[-1].id if entries else b""
        records = records_of(logs.kind, entries)
        found = _fold(logs.kind, id, records) if entries else []
        outline = logs.kind.outline(id, records) if entries else Outline(UNLISTED)
        faults = audit.compare(name, head, outline.listing)
        if faults is not None:
            lost = (topic for topic in outline.awaited if posted.lacks(name, head, topic))
            faults += [f"The outbox has lost its message “{topic}”." for topic in lost]
            return [*found, *(Finding("mendable", name, fault) for fault in faults)]
    return [Finding("unchecked", name, "It changes too fast to compare with the indexes.")]


def _fold(kind: Kind[Any], id: str, records: Sequence[bytes]) -> list[Finding]:
    name = keys.log_name(kind.name, id)
    try:
        faults = [
            Finding("fault", name, x) for x in kind.faults(kind.fold(id, None, records), records)
        ]
    except Refused as refusal:
        if refusal.code == "damaged-log":
            raise
        return [_refused(name, refusal)]
    return faults or [Finding("sound", name)]
