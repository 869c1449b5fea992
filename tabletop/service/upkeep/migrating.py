"""Bringing a store of an earlier format up to date. No log is changed, and it can be run again."""

from contextlib import suppress

from ...storage import keys
from ...storage.outbox import Message
from ...storage.store import FORMAT_VERSION, version_of
from ...tables.clocks import DAY_SECONDS
from ...tables.refusals import Refused
from ..core import Service
from ..tables.kind import REMATCH_AGREED, outline_of
from . import Track
from .relisting import relist, relist_later, relist_some


def migrate(service: Service, track: Track) -> None:
    """Make the store ready for this process's format, reactions and kinds of log."""
    service.outbox.record(service.reactions.subscriptions)
    _upgrade_format(service, track)
    while relist_some(service):
        continue


def _upgrade_format(service: Service, track: Track) -> None:
    """The format is raised last, so a migration that is cut short starts again by itself."""
    store = service.store
    if (format := store.format()) == FORMAT_VERSION:
        return
    for name in track(store.names(), "Upgrading the store"):
        upgrade_log(service, name, format)
    store.redis.set(keys.FORMAT, FORMAT_VERSION)


def upgrade_log(service: Service, name: str, format: int) -> None:
    """Make its summary and index entries again, and post the messages that it waits for."""
    kind = keys.kind_and_id(name)[0]
    if kind not in service.kinds:
        relist_later(service, name)
        return
    # `verify` names a log that is damaged.
    with suppress(Refused):
        topics = list(relist(service, name).awaited)
        entries = service.store.read(name) if format == 1 and kind == keys.TABLE else ()
        if table := entries and outline_of([entry.record for entry in entries]):
            # In format 1 a reader made the rematch. After a day, a missing one has been pruned.
            is_recent = service.store.now() - table.time < DAY_SECONDS * 1000
            topics += [REMATCH_AGREED] if table.rematch and is_recent else []
            # It had browsers, but no logs of people.
            for reaction in service.reactions.all if table.persons else ():
                if reaction.wants(Message(name, table.version, "seated")):
                    reaction.run(service, name, table.version)
        for topic in topics:
            service.outbox.post(Message(name, version_of(service.store.head(name)), topic))
