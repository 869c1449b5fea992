"""The reaction by which a person's tables and tournaments follow what happens to them."""

from contextlib import suppress
from functools import partial

from ...people.events import Deleted
from ...people.person import Person
from ...rules.errors import PluginError
from ...tables import seating
from ...tables.commits import Change
from ...tables.events import Introduced, KeysRevoked
from ...tables.log import Log
from ...tables.refusals import Refused
from ..core import Service
from ..reactions import Progress, Reaction
from ..tables.bot_turns import hurry_bots
from ..tables.commands import execute
from ..tournaments.running import leave_all
from .inbox import table_ids
from .kind import PERSON, PERSON_CHANGED


def _follow(service: Service, id: str, version: int) -> Progress:
    name = service.people.name(id)
    head, person = service.store.head(name), service.people.load(id)
    if person.is_gone:
        leave_all(service, id)
    for table in list(table_ids(service, id, finished=False)):
        # One table that cannot be opened must not keep the others from following.
        with suppress(Refused, PluginError):
            execute(service, table, partial(_revoke_links, person))
            command = partial(_leave if person.is_gone else _introduce, person)
            hurry_bots(service, execute(service, table, command))
    if person.is_gone:
        # Something must stay, or their first browser would be a person with this id again.
        service.store.erase(name, head, service.people.kind.record([Deleted()], person.since))
    return "done"


def _revoke_links(person: Person, log: Log, now: int) -> Change | None:
    """A device that was removed may have made itself a link to any seat or table."""
    table = log.table
    held = {key for p in table.players if p and p.person == person.id for key in p.keys}
    held |= set(table.hosts) if table.host_persons[:1] == (person.id,) else set()
    earlier = (each for each in reversed(log.tables) if each.time <= person.distrusted_at)
    if (then := next(earlier, None)) is None:
        return None
    old = {*then.hosts, *(key for p in then.players if p for key in p.keys)}
    revoked = tuple(sorted(held & old - {person.id}))
    return Change((KeysRevoked(revoked),)) if revoked else None


def _introduce(person: Person, log: Log, now: int) -> Change | None:
    table = log.table
    if (seat := table.seat_of(person.id)) is None or table.player(seat).person != person.id:
        return None
    player = table.player(seat)
    known = Introduced(seat, player.name, player.is_program, player.wants_notices)
    wanted = Introduced(
        seat, person.name or player.name, person.is_program, bool(person.subscriptions)
    )
    if wanted == known:
        return None
    seating.require_room_for_minor(table, seat)
    return Change((wanted,))


def _leave(person: Person, log: Log, now: int) -> Change | None:
    table, seat = log.table, log.table.seat_of(person.id)
    if table.kept_for(person.id) is not None:
        return seating.decline(table, person.id)
    if table.status == "waiting" and table.host_persons == (person.id,):
        return seating.cancel(table)
    if seat is None or table.player(seat).person != person.id:
        return None
    return seating.free(table, seat) if table.status == "waiting" else seating.resign(table, seat)


FOLLOWING = Reaction("following", PERSON, PERSON_CHANGED, _follow)
