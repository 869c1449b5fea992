"""Push messages: when one is due, where it may go, and the reaction that has it sent."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

from tabletop.extend import Caller, Job, Log, LogReaction, Progress, Refused, Service, Table, key_of

from . import commands, people, presence
from .events import Subscribed
from .logs import Profiles

SEND_SECONDS = 5
TRIES = 3
_MARK_SECONDS = 86_400
_UNTIMED_SECONDS = 7 * 86_400
"""After that long, the others may take an idle player's seat."""
_MAX_LIFETIME_SECONDS = 28 * 86_400
"""The most that Google's push service takes."""
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::\d+)?)/[\w.~%:/?=&+-]{1,2000}", re.ASCII)
_KNOWN_ENDPOINT = re.compile(
    r"https://(fcm\.googleapis\.com|([a-z0-9-]+\.)+"
    r"(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))/.+"
    # Chromium, and each Chrome but the stable one. That host serves other things too.
    r"|https://jmt17\.google\.com/fcm/send/[\w:-]+"
)
_P256DH, _AUTH = re.compile(r"B[\w-]{86}=?", re.ASCII), re.compile(r"[\w-]{22}(==)?", re.ASCII)


class Notice(NamedTuple):
    person: str
    about: Literal["challenge", "turn", "time"]
    version: int
    """The one at which it arose."""


def subscribe(
    service: Service, caller: Caller, endpoint: str, p256dh: str, auth: str, host: str
) -> None:
    if not is_allowed(service, endpoint):
        why = "This server does not know your browser's push service. Its host can add it."
        raise Refused("bad-field", why, "endpoint")
    if not (_P256DH.fullmatch(p256dh) and _AUTH.fullmatch(auth)):
        raise Refused("bad-field", "Those are not the keys of a push subscription.", "keys")
    subscription = Subscribed(key_of(str(caller.secret)), endpoint, p256dh, auth, f"https://{host}")
    people.change(service, caller, lambda person: commands.subscribe(person, subscription))


def unsubscribe(service: Service, caller: Caller) -> None:
    device = key_of(str(caller.secret))
    people.change(service, caller, lambda person: commands.unsubscribe(person, device))


def is_allowed(service: Service, endpoint: str) -> bool:
    """The pattern is narrow so that no reader of URLs can find another host in it."""
    found = _ENDPOINT.fullmatch(endpoint)
    added = service.settings.flags.get("push_services", ())
    return bool(found and (_KNOWN_ENDPOINT.fullmatch(endpoint) or found[1] in added))


def due(log: Log) -> Iterator[Notice]:
    """All that the table would have its people know just now."""
    table = log.table
    yield from (Notice(each.person, "challenge", 1) for each in table.reserved)
    for seat in table.to_act:
        player, question = table.player(seat), table.questions[seat]
        if player.wants_reminders and player.person and not player.bot:
            if question.is_reminded:
                yield Notice(player.person, "time", _since(log, partial(_is_reminded, seat)))
            elif seat in table.moment.owners or seat not in table.on_auto:
                yield Notice(player.person, "turn", _since(log, partial(_is_to_act, seat)))


def lifetime(table: Table, notice: Notice, now: int) -> int:
    """For how many seconds the notice is worth bringing to a device that is off."""
    seats = (seat for seat in table.to_act if table.player(seat).person == notice.person)
    deadline = min(filter(None, map(table.deadline_of, seats)), default=None)
    if deadline is None:
        return _UNTIMED_SECONDS
    return min(max(deadline - now, 0) // 1000, _MAX_LIFETIME_SECONDS)


def mark_of(id: str, notice: Notice, device: str) -> str:
    return f"tabletop:notice:{id}:{notice.about}:{notice.version}:{device}"


def note_try(service: Service, mark: str, is_last: bool) -> None:
    pipeline = service.queues.redis.pipeline()
    pipeline.incrby(mark, TRIES if is_last else 1)
    pipeline.expire(mark, _MARK_SECONDS)
    pipeline.execute()


def is_done(service: Service, mark: str) -> bool:
    # The mark must last as long as the notice waits for any other device.
    tries: Any = service.queues.redis.getex(mark, ex=_MARK_SECONDS)
    return int(tries or 0) >= TRIES


def pause(service: Service, endpoint: str, milliseconds: int) -> None:
    """Post no notice there for that long."""
    service.queues.redis.set(_pause_key(endpoint), service.now() + milliseconds, px=milliseconds)


def is_paused(service: Service, endpoint: str) -> bool:
    until: Any = service.queues.redis.get(_pause_key(endpoint))
    return until is not None and service.now() < int(until)


def _pause_key(endpoint: str) -> str:
    return f"tabletop:push-pause:{key_of(endpoint)}"


def _is_reminded(seat: int, table: Table) -> bool:
    return seat in table.questions and table.questions[seat].is_reminded


def _is_to_act(seat: int, table: Table) -> bool:
    return seat in table.to_act


def _since(log: Log, holds: Callable[[Table], bool]) -> int:
    version = log.table.version
    while holds(log.tables[version - 1]):
        version -= 1
    return version


def _queue_notices(service: Service, id: str, version: int) -> Progress:
    """The message stays open until each device has been sent its message, or it has gone stale."""
    log = service.tables.load(id)
    time = log.tables[version].time
    its_own = (notice for notice in due(log) if log.tables[notice.version].time == time)
    dealt_with = [_is_dealt_with(service, id, notice, time) for notice in its_own]
    return "done" if all(dealt_with) else "waiting"


def _is_dealt_with(service: Service, id: str, notice: Notice, time: int) -> bool:
    person = service.logs(Profiles).find(notice.person)
    subscriptions = person.subscriptions if person else ()
    left = [to for to in subscriptions if not is_done(service, mark_of(id, notice, to.device))]
    if left and (is_looking := presence.has_seen(service, notice.person, id, time)) is not False:
        return bool(is_looking)
    for device in (to.device for to in left if not is_paused(service, to.endpoint)):
        service.enqueue(SEND, f"{id}-{notice.about}-{notice.version}-{device}", id, *notice, device)
    return not left


def _send(service: Service, *arguments: Any) -> None:
    # Its libraries are large, and only a worker needs them.
    from .sending import send

    send(service, *arguments)


SEND = Job("notice", _send, SEND_SECONDS, "overflow")
NOTICES = LogReaction("notices", "alert", _queue_notices, stored_as="person-called")
