"""Checking that every log folds, and that the indexes and the due set agree with the logs."""

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from ...storage import keys
from ...storage.audit import Audit
from ...storage.indexes import UNLISTED, Listing
from ...tables.refusals import Refused
from ..core import Service
from . import Track

_TRIES = 10


@frozen
class Finding:
    kind: Literal["sound", "unchecked", "fault", "index"]
    """A fault of the kind `index` is one that a rebuild mends."""
    table: str | None
    text: str = ""


def verify(service: Service, rebuild: bool, track: Track) -> Iterator[Finding]:
    """At least one finding for each table, and one for each fault."""
    store = service.store
    if store.redis.exists(keys.RESTORING):
        yield Finding("fault", None, "A restore was cut short. Run it again with the same file.")
    audit = Audit(store, mend=rebuild)
    for fault in audit.survey():
        yield Finding("index", None, fault)
    for id in track(sorted({*store.tables(), *audit.places}), "Verifying"):
        try:
            yield from _verify_table(service, audit, id)
        except Refused as refusal:
            yield Finding("fault", id, refusal.detail)


def _verify_table(service: Service, audit: Audit, id: str) -> list[Finding]:
    for _ in range(_TRIES):
        head = service.store.head(id)
        found, listing = _fold(service, id) if head else ([], UNLISTED)
        faults = audit.compare(id, head, listing)
        if faults is not None:
            return [*found, *(Finding("index", id, fault) for fault in faults)]
    return [Finding("unchecked", id, "It changes too fast to compare with the indexes.")]


def _fold(service: Service, id: str) -> tuple[list[Finding], Listing]:
    try:
        return [Finding("sound", id)], Listing.of(id, service.logs.load(id).table)
    except Refused as refusal:
        if refusal.code == "damaged-log":
            raise
        if refusal.code == "not-found" and not service.store.head(id):
            return [], UNLISTED
        kind: Literal["unchecked", "fault"]
        kind = "unchecked" if refusal.code == "plugin-missing" else "fault"
        return [Finding(kind, id, refusal.detail)], Listing.of(id, service.logs.outline(id).table)
