"""Bringing tables into line with their people, since a fold reads no other log."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from ...rules.errors import PluginError
from ...tables import seating
from ...tables.commits import Change
from ...tables.events import Answered, KeysRevoked, PersonReplaced, ProfileChanged, Withdrawn
from ...tables.limits import MAX_KEYS, MAX_MINOR_COMMANDS
from ...tables.log import Log
from ...tables.refusals import Refused
from ...tables.summary import Summary
from ..access import present_person, revoked_keys
from ..callers import Person
from ..core import Service
from ..reactions import Progress
from .commands import execute
from .lists import own_tables, summaries

_TABLES_AT_A_TIME = 100
"""Somebody's thousands of games must hold up neither a request nor the clocks."""


def follow_person(service: Service, person: Person, table: str | None = None) -> Progress:
    """Have their tables, or just that one, take up their name, revoked keys, merge or leaving."""
    unfinished = [table] if table else [id for id, _ in own_tables(service, person.id, "open")]
    failures, changed = list[Exception](), 0
    for id in chain(unfinished, () if table else _finished_tables(service, person)):
        try:
            changed += _follow_at(service, person, id)
        except (Refused, PluginError) as failure:
            # One table that cannot be opened must not keep the others from following.
            failures += [failure] if service.tables.exists(id) else []
        if changed == _TABLES_AT_A_TIME:
            return "more"
    if failures:
        raise failures[0]
    return "done"


def _finished_tables(service: Service, person: Person) -> Iterator[str]:
    """Those that have something to follow, as far as their summaries tell."""
    heir = present_person(service, person.id) if person.merged_into else None

    def is_behind(summary: Summary) -> bool:
        number = summary.seat_of(person.id)
        seat = None if number is None else summary.seats[number]
        if heir and summary.seat_of(heir.id) is None:
            return True
        may_have_leaked = person.is_gone or summary.created_at <= person.distrusted_at
        return bool(seat and len(seat.keys) > 1 and may_have_leaked)

    ids = (id for id, _ in own_tables(service, person.id, "finished"))
    while (person.is_gone or person.distrusted_at) and (some := list(islice(ids, 200))):
        yield from (id for id, summary in summaries(service, some).items() if is_behind(summary))


def _follow_at(service: Service, person: Person, id: str) -> bool:
    """Whether that changed the table."""
    heir = present_person(service, person.id) if person.is_gone else person
    steps = [partial(_revoke_links, person)]
    if heir is None:
        steps += [partial(_leave, person), partial(_leave, person)]
    elif heir is person:
        steps += [partial(_update_profile, person)]
    else:
        steps += [partial(_leave_to_heir, person, heir), partial(_hand_over, person, heir)]
        steps += [partial(_update_profile, heir)]
    before = service.tables.load(id)
    for step in steps:
        log = execute(service, id, step)
    return log.table.version != before.table.version


def _revoke_links(person: Person, log: Log, now: int) -> Change | None:
    revoked = revoked_keys(log, person)
    return Change((KeysRevoked(tuple(sorted(revoked))),)) if revoked else None


def _update_profile(person: Person, log: Log, now: int) -> Change | None:
    table, seat = log.table, log.table.seat_of(person.id)
    if seat is None or table.player(seat).person != person.id or table.status == "finished":
        return None
    player = table.player(seat)
    name = person.name or player.name
    wanted = ProfileChanged(seat, name, person.is_program, person.wants_reminders)
    if wanted == ProfileChanged(seat, player.name, player.is_program, player.wants_reminders):
        return None
    # Endless changes would fill the log and force a draw. The last few are left for new names.
    most = MAX_MINOR_COMMANDS + 20 * (name != player.name)
    return Change((wanted,)) if player.minor_commands < most else None


def _leave(person: Person, log: Log, now: int) -> Change | None:
    """One step of it: a host who is also challenged takes two."""
    table, seat = log.table, log.table.seat_of(person.id)
    if table.reserved_for(person.id) is not None:
        return seating.decline(table, person.id)
    if table.status == "waiting" and table.host_persons == (person.id,):
        return seating.cancel(table)
    if seat is None or table.player(seat).person != person.id:
        return None
    if table.status == "finished" and (offer := table.offer):
        if seat in offer.waiting:
            return Change((Answered(seat, accept=False),), seat)
        return Change((Withdrawn(offer.seat),), offer.seat)
    if table.status == "waiting":
        return seating.vacate(seat)
    return (
        seating.resign(table, seat) if table.status == "playing" and seat in table.people else None
    )


def _leave_to_heir(old: Person, new: Person, log: Log, now: int) -> Change | None:
    """Nobody has two places at a table, nor a result against themselves."""
    table = log.table
    places = [table.seat_of(p.id) if table.reserved_for(p.id) is None else -1 for p in (old, new)]
    if table.status == "finished" or None in places or places[0] == places[1] != -1:
        return None
    if table.status == "playing":
        return seating.abandon("Two of the players turned out to be one person", places[0])
    if table.reserved_for(old.id) is not None:
        return seating.decline(table, old.id)
    return seating.vacate(table.seat_of(old.id) or 0)


def _hand_over(old: Person, new: Person, log: Log, now: int) -> Change | None:
    """A finished game goes on saying who played it, and the new person only gets the way in."""
    table, seat = log.table, log.table.seat_of(old.id)
    if old.id not in table.persons:
        return None
    if seat is None or table.status != "finished":
        return Change((PersonReplaced(old.id, new.id, new.shown_name),))
    has_room = table.seat_of(new.id) is None and len(table.player(seat).keys) < MAX_KEYS
    return seating.add_key(table, seat, new.id, is_person=True) if has_room else None
