"""What goes along with a person's stream: the count of what waits, and their presence."""

from collections.abc import Iterator
from math import inf

from tabletop.extend import Caller, Service, Watcher

from .inbox import waiting_ids
from .presence import RENEW_SECONDS, Presence
from .profile import Profile


def watcher_for(service: Service, caller: Caller, table: str | None) -> Watcher | None:
    is_stored = isinstance(caller.person, Profile) and caller.person.since
    return _Watcher(service, table) if is_stored else None


class _Watcher(Watcher):
    def __init__(self, service: Service, table: str | None) -> None:
        self._service, self._table = service, table
        self._presence: Presence | None = None

    def tick(self, caller: Caller) -> None:
        person = caller.require_person()
        if self._table and person.wants_reminders:
            self._presence = self._presence or Presence(self._service, person.id, self._table)
            self._presence.renew()
        self.seconds = RENEW_SECONDS if self._presence else inf

    def events(self, caller: Caller) -> Iterator[tuple[str, object]]:
        waiting = waiting_ids(self._service, caller.require_person().id)
        others = [id for id in waiting if id != self._table]
        yield "inbox", {"waiting": len(others), "next": others[0] if others else None}

    def close(self) -> None:
        if self._presence:
            self._presence.end()
