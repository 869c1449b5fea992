"""Who may do what. Pages, the API and streams all ask here."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal, TypeAlias

from attrs import evolve

from ..rules.bot import EVEN
from ..rules.loading import call_hook
from ..storage import keys
from ..storage.connection import StorageError
from ..storage.indexes import revoked_index
from ..tables.bot_seat import BotSeat
from ..tables.log import Log
from ..tables.names import clean_name
from ..tables.refusals import Refused
from .callers import Caller, Person, key_of
from .core import Service

Verb: TypeAlias = Literal["enter", "open", "sit", "speak", "challenge"]

_MOST_MERGES = 50


def admit(service: Service, caller: Caller, table: str | None = None) -> Caller:
    """The caller as `identify` gives them, if they may come in. They are asking for that table."""
    caller = identify(service, caller, table)
    if service.private and not (caller.person and caller.person.is_member):
        if not (table and caller.token and (sponsor := _sponsor(service, caller, table))):
            raise Refused("not-invited", "This server is private. Ask its host for an invitation.")
        caller = evolve(caller, sponsor=sponsor)
    authorize(service, caller, "enter")
    return caller


def identify(service: Service, caller: Caller, table: str | None = None) -> Caller:
    """The caller with their person, if they are one. A cookie that was revoked counts as none."""
    if table and _is_table_token(service, caller, table):
        return caller
    for hook in service.extensions.implementing("tabletop_identify"):
        if person := call_hook(hook, {"service": service, "caller": caller}):
            caller = evolve(caller, person=person)
    if caller.person is None and caller.cookie:
        # A plugin that is left out may have revoked it.
        is_revoked = service.store.page(revoked_index(id := key_of(caller.cookie)), None, 1)
        caller = evolve(caller, person=Person(id, is_gone=bool(is_revoked)))
    if caller.person and caller.person.is_gone:
        if caller.token is not None:
            raise _unknown_token()
        return evolve(caller, cookie=None, person=None)
    return caller


def authorize(service: Service, caller: Caller, verb: Verb, subject: Any = None) -> None:
    """Raise the first refusal that any plugin has."""
    given = {"service": service, "caller": caller, "verb": verb, "subject": subject}
    for refusal in service.extensions.ask("tabletop_authorize", **given):
        raise refusal


def require_guards(service: Service) -> None:
    """Refuse to serve without a plugin that decides who gets in, unless it was left out by name."""
    plugins, redis = service.extensions.plugins, service.store.redis
    failed = {plugin.name: plugin for plugin in plugins if plugin.error}
    loaded = {plugin.name for plugin in plugins if plugin.guards_access and not plugin.error}
    known = {name.decode() for name in redis.hkeys(keys.GUARDS)}
    lacking = known | {name for name, plugin in failed.items() if plugin.guards_access}
    # One that has loaded without those hooks has been edited, and guards nothing any more.
    sound = {plugin.name for plugin in plugins} - failed.keys()
    for name in sorted(lacking - sound - set(service.settings.without)):
        why = f"did not load: {failed[name].error}" if name in failed else "is not installed"
        raise StorageError(
            f"The plugin {name} decides who gets in, and it {why}. "
            f"Mend that, or give --without {name} to serve without it."
        )
    if service.private and not service.extensions.implementing("tabletop_identify"):
        raise StorageError(
            "This store is private, and no plugin that is loaded knows its members. "
            "Put that plugin back, or give --open to let everyone in."
        )
    if new := loaded - known:
        redis.hset(keys.GUARDS, mapping=dict.fromkeys(new, 1))


def find_person(service: Service, id: str) -> Person | None:
    """The person with this id as some plugin has stored them, even if they are gone."""
    return next(service.extensions.ask("tabletop_find_person", service=service, id=id), None)


def present_person(service: Service, id: str) -> Person | None:
    """Who somebody is now, after any merges; None if they are gone."""
    for _ in range(_MOST_MERGES):
        person = find_person(service, id) or Person(id)
        if person.merged_into is None:
            return None if person.is_gone else person
        id = person.merged_into
    return None


def remember(service: Service, caller: Caller, name: str | None = None) -> Caller:
    """The caller as they are about to play, under that name if one is given. It may be empty."""
    person = caller.require_person()
    if name and name != person.name:
        name = checked_name(service, name)
    given = {"service": service, "caller": caller, "name": name}
    unstored = person if name is None else evolve(person, name=name)
    stored = service.extensions.ask("tabletop_remember_person", **given)
    return evolve(caller, person=next(stored, unstored))


def checked_name(service: Service, typed: str) -> str:
    """A typed name, tidied. One that is unfit, or could pass for a bot's, is refused."""
    levels = {EVEN, *(level for bot in service.registry.bots for level in bot.levels)}
    return clean_name(typed, (BotSeat(level).name for level in levels))


def stored_people(service: Service, ids: Iterable[str]) -> Iterator[Person]:
    return filter(None, (find_person(service, id) for id in ids))


def revoked_keys(log: Log, person: Person) -> set[str]:
    """The keys at a table that a device which the person has removed could have made or known."""
    table, held = log.table, set[str]()
    seats = ((player.keys, player.persons) for player in table.players if player)
    for its_keys, persons in (*seats, (table.hosts, table.host_persons)):
        if person.id in persons:
            held |= set(its_keys) - set(persons[: persons.index(person.id) + 1])
    if not held or (person.is_gone and not person.merged_into):
        return held
    if not person.distrusted_at:
        return set()
    earlier = (each for each in reversed(log.tables) if each.time <= person.distrusted_at)
    then = next(earlier, log.tables[0])
    return held & {*then.hosts, *(key for player in then.players if player for key in player.keys)}


def _is_table_token(service: Service, caller: Caller, id: str) -> bool:
    """Such a token is nobody's device. It dies with a removed device, before the table hears."""
    if caller.token is None:
        return False
    try:
        log, key = service.tables.recent(id), key_of(caller.token)
    except Refused:
        return False
    table, seat = log.table, log.table.seat_of(key)
    persons = table.host_persons if seat is None else table.player(seat).persons
    if key in persons or (seat is None and key not in table.hosts):
        return False
    if any(key in revoked_keys(log, each) for each in stored_people(service, persons)):
        raise _unknown_token()
    return True


def _unknown_token() -> Refused:
    return Refused("unknown-token", "That token is not known, or no longer is.")


def _sponsor(service: Service, caller: Caller, id: str) -> str | None:
    """A table's token is good for as long as its seat's person, or else its host, is a member."""
    with suppress(Refused):
        table = service.tables.load(id).table
        seat = caller.seat_at(table)
        own = () if seat is None else table.player(table.holder_of(seat)).persons
        for person in (present_person(service, each) for each in own[:1] or table.host_persons):
            if person and person.is_member and not caller.person:
                return person.id
    return None
