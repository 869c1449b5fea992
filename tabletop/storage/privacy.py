"""Whether only members are let in. It is a fact of the store, which every process follows."""

import time
from collections.abc import Sequence

import msgspec

from . import keys
from .store import Entry, Store

FRESH_SECONDS = 1.0
"""How long a process goes by what it last read."""
_OPEN, _PRIVATE = b"open", b"private"


class Privacy:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read_at = float("-inf")
        self.last_known: bool | None = None

    def is_private(self) -> bool:
        """It raises, and does not guess, if its answer is old and Redis cannot be asked."""
        if time.monotonic() - self._read_at > FRESH_SECONDS:
            self.refresh()
        return self.last_known is not False

    def refresh(self) -> None:
        asked_at, found = time.monotonic(), self.recorded()
        if found is None:
            # A store that has lost the record does not open by that.
            found = self._infer() if self.last_known is None else self.last_known
        # Greenlets share this, and a slow answer must not replace a later one.
        if asked_at >= self._read_at:
            self.last_known, self._read_at = found, asked_at

    def recorded(self) -> bool | None:
        """None in a new store, and in one from a release that did not record it."""
        found = self._store.redis.get(keys.ACCESS)
        return None if found is None else found != _OPEN

    def record(self, is_private: bool) -> bool:
        """True if that closes an open store, which other processes then need time to notice."""
        before = self._store.run("set", [keys.ACCESS], [_PRIVATE if is_private else _OPEN])
        self.last_known, self._read_at = is_private, time.monotonic()
        return is_private and before == _OPEN

    def settle(self, chosen: bool | None) -> None:
        """Record the host's choice, or else what the store was. Every process has then closed."""
        if chosen is None:
            # Not `record`: another machine may be starting with a choice at this very moment.
            if self.recorded() is None:
                self._store.run("set", [keys.ACCESS], [_PRIVATE if self._infer() else _OPEN, "NX"])
        elif self.record(chosen):
            time.sleep(FRESH_SECONDS)
        self.refresh()

    def _infer(self) -> bool:
        signs, names = ClubSigns(), self._store.names()
        if any(keys.kind_and_id(name)[0] == "invitation" for name in names):
            for name in filter(signs.wants, names):
                signs.note(name, self._store.read(name))
        return signs.is_private


class _Record(msgspec.Struct):
    time: int
    events: list[tuple[str, int, dict[str, object]]]


class ClubSigns:
    """Tells from its logs whether a store with no record of its privacy was a private club.

    An open server has invitations only to make admins, and goes on taking in people without one.
    Anything else that has an invitation counts as private, which is the safe way to be wrong.
    """

    def __init__(self) -> None:
        self._invites_members = False
        self._last_invitation = self._last_stranger = 0

    @property
    def is_private(self) -> bool:
        is_open_since = self._last_stranger > self._last_invitation
        return self._invites_members or bool(self._last_invitation and not is_open_since)

    def wants(self, name: str) -> bool:
        return keys.kind_and_id(name)[0] in ("invitation", "person")

    def note(self, name: str, entries: Sequence[Entry]) -> None:
        if not (self.wants(name) and entries):
            return
        try:
            records = [msgspec.json.decode(entry.record, type=_Record) for entry in entries]
        except ValueError:
            self._invites_members |= keys.kind_and_id(name)[0] == "invitation"
            return
        events = {event: fields for record in records for event, _, fields in record.events}
        if "issued" in events:
            self._invites_members |= not events["issued"].get("is_admin")
            self._last_invitation = max(self._last_invitation, records[-1].time)
        elif "arrived" in events and "admitted" not in events:
            self._last_stranger = max(self._last_stranger, records[0].time)
