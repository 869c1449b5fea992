"""What goes along with a person's stream: what waits for them, and their presence."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from tabletop.extend import Caller, Service, Summary, Watcher

from .inbox import OpenTables, waiting_for
from .presence import RENEW_SECONDS, Presence
from .profile import Profile

_MOST_UPDATES = 10
_UPDATE_LASTS = 7 * 86_400_000


def watcher_for(service: Service, caller: Caller, table: str | None) -> Watcher | None:
    person = caller.person
    is_stored = isinstance(person, Profile) and person.since
    return _Watcher(service, person.id, table) if person and is_stored else None


class _Watcher(Watcher):
    def __init__(self, service: Service, person: str, table: str | None) -> None:
        self._service, self._person, self._table = service, person, table
        self._presence: Presence | None = None
        self._tables = OpenTables(service, person)
        self._sent: object = None

    def tick(self, caller: Caller) -> None:
        if self._table and caller.require_person().wants_reminders:
            self._presence = self._presence or Presence(self._service, self._person, self._table)
            self._presence.renew()
        self.seconds = RENEW_SECONDS if self._presence else inf

    def events(self, caller: Caller, changed: set[str] | None) -> Iterator[tuple[str, object]]:
        found = self._tables.update(changed).summaries
        waiting = [id for id in self._tables.waiting() if id != self._table]
        since, others = self._service.now() - _UPDATE_LASTS, found.keys() - set(waiting)
        updates = (
            {"id": id, "text": text}
            for id in sorted(others, key=lambda id: -found[id].time)
            if found[id].time > since and (text := self._update(found[id]))
        )
        inbox = {
            "waiting": len(waiting),
            "first": {"id": waiting[0], "text": self._call(found[waiting[0]])} if waiting else None,
            "updates": list(islice(updates, _MOST_UPDATES)),
            "here": self._table,
        }
        if inbox != self._sent:
            self._sent = inbox
            yield "inbox", inbox

    def close(self) -> None:
        if self._presence:
            self._presence.end()

    def _call(self, table: Summary) -> str:
        waiting, others = waiting_for(self._service, table, self._person), self._others(table)
        if waiting and waiting.call == "challenge":
            return f"{others[0]} challenges you" if others else "You are challenged"
        call = "Your turn" if waiting and waiting.call == "turn" else "Answer an offer"
        title = table.metadata.title
        if self._table:
            # At a table, "Your turn" would seem to be about that one.
            return ": ".join(filter(None, ("Next game", title or ", ".join(others))))
        if title:
            return f"{call} in {title}"
        return f"{call} against {others[0]}" if others and call == "Your turn" else call

    def _update(self, table: Summary) -> str | None:
        """What a person should hear of although it asks nothing of them."""
        if table.status == "finished" and None in table.seats:
            return "Your challenge was declined"
        # Such a game was made whole, as a tournament's or a rematch is, and nobody has moved.
        is_new = table.status == "playing" and table.time == table.created_at
        if is_new and table.seat_of(self._person) is not None:
            return f"{table.metadata.title or 'Your new game'} has begun"
        return None

    def _others(self, table: Summary) -> list[str]:
        return [seat.name for seat in table.seats if seat and self._person not in seat.keys]
