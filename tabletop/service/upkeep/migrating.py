"""Bringing a store of an earlier format up to date. No log is changed, and it can be run again."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ...people.events import Arrived, DeviceAdded, Renamed
from ...people.person import Person
from ...storage import keys
from ...storage.audit import Audit
from ...storage.outbox import News
from ...storage.store import FORMAT_VERSION, Entry, version_of
from ...tables.clocks import DAY_SECONDS
from ...tables.refusals import Refused
from ..core import Service
from ..people.profiles import FIRST_BROWSER
from ..reactions import topics_of
from ..sweeping import REACTIONS
from ..tables.kind import BOT_ASKED, REMATCH_AGREED, listing_of, outline_of
from . import Track
from .relisting import relist_some


def migrate(service: Service, track: Track) -> None:
    """Make the store ready for this process's format, reactions and kinds of log."""
    service.outbox.record(topics_of(REACTIONS))
    _upgrade_format(service, track)
    while relist_some(service):
        continue


def _upgrade_format(service: Service, track: Track) -> None:
    """The format is raised last, so a migration that is cut short starts again by itself."""
    store = service.store
    if store.format() == FORMAT_VERSION:
        return
    for id in track(store.tables(), "Upgrading the store"):
        # `verify` names a log that is damaged.
        with suppress(Refused):
            while (entries := store.read(id)) and not upgrade_table(service, id, entries):
                continue
    store.redis.set(keys.FORMAT, FORMAT_VERSION)


def upgrade_table(service: Service, id: str, entries: Sequence[Entry]) -> bool:
    """Add what format 1 lacks. False if the log moved meanwhile.

    That is the summary, its host's index, its browsers' people, and news of unfinished work.
    """
    store, head = service.store, entries[-1].id
    table = outline_of([entry.record for entry in entries])
    if Audit(store, mend=True).compare(id, head, listing_of(id, table)) is None:
        return False
    for player in filter(None, table.players):
        name = "" if re.fullmatch(r"Guest \d+", player.name) else player.name
        for person in player.persons:
            service.people.begin(person, Arrived(name, False), DeviceAdded(person, FIRST_BROWSER))
            service.people.do(person, partial(_name_a_guest, name))
    if table.bots_to_act:
        service.outbox.post(News(id, version_of(head), BOT_ASKED))
    # In format 1 a reader made the rematch. After a day, a missing one has been pruned.
    if table.rematch and store.now() - table.time < DAY_SECONDS * 1000:
        service.outbox.post(News(id, version_of(head), REMATCH_AGREED))
    return True


def _name_a_guest(name: str, person: Person) -> list[Renamed]:
    return [Renamed(name)] if name and not (person.name or person.is_gone) else []
