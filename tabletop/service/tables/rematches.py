"""Making the table that a finished game names as its rematch."""

import time
from collections.abc import Sequence

from ...rules.errors import PluginChanged, PluginMissing, SetupError
from ...rules.registry import Setup
from ...tables import seating
from ...tables.commits import Change
from ...tables.events import Created, HostKeyAdded, KeyAdded
from ...tables.log import Log
from ...tables.refusals import Refused
from ...tables.table import Player, Table
from ..access import present_person, revoked_keys, stored_people
from ..callers import Caller, new_seed
from ..core import Service
from .drafts import Draft
from .sitting import seat_person
from .tags import inherited

_PATIENCE = 3000
"""Milliseconds after a rematch is agreed during which readers wait for its table."""
_POLL = 10


def who_has_gone(service: Service, table: Table) -> Player | None:
    players = map(table.player, table.askable("rematch"))
    return next((p for p in players if p.person and not present_person(service, p.person)), None)


def require_everyone(service: Service, table: Table) -> None:
    if player := who_has_gone(service, table):
        raise Refused("not-now", f"{player.name} has left this server.")


def await_rematch(service: Service, table: Table) -> None:
    """A rematch's id is recorded a moment before its table is made; nobody should be sent early."""
    if table.rematch:
        for _ in range(service.store.now() - table.time, _PATIENCE, _POLL):
            if service.store.head(table.rematch):
                return
            time.sleep(_POLL / 1000)


def open_rematch(service: Service, id: str, version: int) -> None:
    log = service.tables.load(id)
    table, first = log.table, log.table.created
    if table.rematch is None or service.store.head(table.rematch):
        return
    try:
        game = service.registry.newest_game(table.setup)
    except (PluginMissing, PluginChanged, SetupError):
        game = log.game  # It was agreed to, so it is played even if its rules have since gone.
    created = Created(Setup.of(game), first.clock, first.takebacks, first.public)
    # Its time is taken first, so that a device which is removed from here on counts as later.
    draft = Draft.begin(table.rematch, created, game, service.store.now())
    keys = _LiveKeys(service, log)
    host = (HostKeyAdded(*each) for each in keys.of(table.hosts, table.host_persons))
    returning = table.askable("rematch")
    absent = (table.player(seat) for seat in range(game.seats) if seat not in returning)
    bots = [player.bot or seating.STAND_IN for player in absent]
    draft.add(Change((created, *host, inherited(service, table.metadata, game, bots))))
    # Whoever shares a device sits down after its holder.
    for old in sorted(range(log.game.seats), key=lambda old: table.player(old).holder is not None):
        seat, player = (old + 1) % log.game.seats, table.player(old)
        if player.holder is not None and player.holder in returning:
            if draft.log.table.players[holder := (player.holder + 1) % log.game.seats]:
                draft.add(seating.share(draft.log.table, seat, holder, player.name, new_seed()))
        elif old in returning:
            if seated := _seat_again(draft.log.table, seat, player, keys):
                draft.add(seated)
        else:
            level = player.bot or seating.STAND_IN
            draft.add(seating.seat_bot(draft.log.table, seat, level, new_seed()))
    draft.store(service, Caller())


class _LiveKeys:
    """A finished table's keys as they stand now, whatever the table has heard of its people."""

    def __init__(self, service: Service, log: Log) -> None:
        stored = stored_people(service, log.table.persons)
        self._revoked = {key for person in stored for key in revoked_keys(log, person)}
        self.people = {id: present_person(service, id) for id in log.table.persons}

    def of(self, keys: Sequence[str], persons: Sequence[str]) -> list[tuple[str, bool]]:
        """Each key that is still good, and whether it is a person's id."""
        found = {}
        for key in keys:
            if key in self._revoked:
                continue
            if key not in persons:
                found[key] = False
            elif person := self.people[key]:
                found[person.id] = True
        return list(found.items())


def _seat_again(table: Table, seat: int, player: Player, keys: _LiveKeys) -> Change | None:
    """The seat stays open if its person has gone since the rematch was agreed, or has another."""
    person = keys.people[player.person] if player.person else None
    if player.person and (person is None or table.seat_of(person.id) is not None):
        return None
    if person:
        seated = seat_person(table, seat, person, player.name)
    else:
        seated = seating.sit(table, seat, player.name, None, new_seed())
    others = (
        KeyAdded(seat, key, is_person)
        for key, is_person in keys.of(player.keys, player.persons)
        if table.seat_of(key) is None and not (person and key == person.id)
    )
    return seating.with_events(seated, *others)
