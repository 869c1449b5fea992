"""What people may do to themselves. Each command gives its events."""

import re
import unicodedata
from collections.abc import Iterable

from ..rules.values import Event
from ..tables.limits import MAX_NAME_LENGTH, one_line
from ..tables.refusals import Refused
from . import events as e
from .person import Person

MAX_DEVICES = 20
MAX_CHANGES = 5_000
"""To one person. They can still remove a device, or themselves."""
LINK_MINUTES = 15


def checked_name(typed: str, bot_levels: Iterable[str]) -> str:
    name = one_line(typed, "name", MAX_NAME_LENGTH)
    if poses_as_bot(name, bot_levels):
        raise Refused("bad-field", f"“{name}” is the name of one of this server's bots.", "name")
    return name


def poses_as_bot(name: str, bot_levels: Iterable[str]) -> bool:
    """This only catches a slip. Pages mark real bots with a badge that no name can make."""
    return _bare(name) in {_bare(f"{level} bot") for level in bot_levels}


def rename(person: Person, name: str) -> list[Event]:
    if name == person.name:
        return []
    _require_room(person)
    return [e.Renamed(name)]


def make_link(person: Person, key: str, now: int) -> list[Event]:
    _require_room(person)
    return [e.LinkMade(key, now + LINK_MINUTES * 60_000)]


def set_recovery(person: Person, key: str, device: str) -> list[Event]:
    _require_room(person)
    return [e.RecoverySet(key, device)]


def require_link(person: Person, key: str, now: int) -> bool:
    """Whether it is the link for one device, as against the recovery link."""
    is_link = person.link is not None and person.link.key == key and now < person.link.expires
    if not is_link and not (person.recovery and person.recovery.key == key):
        raise dead_link()
    return is_link


def dead_link() -> Refused:
    return Refused("not-found", "This link has been used, has expired or has been replaced.")


def add_device(person: Person, link_key: str, key: str, label: str, now: int) -> list[Event]:
    if person.has_device(key):
        return []
    used = [e.LinkUsed()] if require_link(person, link_key, now) else []
    _require_room(person)
    # Refusing would lock out someone whose many old browsers have all lost their cookies.
    oldest = (
        [e.DeviceRemoved(person.devices[0].key, is_distrusted=False)]
        if len(person.devices) >= MAX_DEVICES
        else []
    )
    return [*used, *oldest, e.DeviceAdded(key, label)]


def remove_device(person: Person, key: str) -> list[Event]:
    if not person.has_device(key):
        return []
    if len(person.devices) == 1:
        raise Refused("not-now", "That is your only device.")
    return [e.DeviceRemoved(key)]


def subscribe(person: Person, subscription: e.Subscribed) -> list[Event]:
    if subscription in person.subscriptions:
        return []
    _require_room(person)
    return [subscription]


def unsubscribe(person: Person, device: str) -> list[Event]:
    is_subscribed = any(each.device == device for each in person.subscriptions)
    return [e.Unsubscribed(device)] if is_subscribed else []


def _require_room(person: Person) -> None:
    if person.changes >= MAX_CHANGES:
        raise Refused("not-now", f"A person can make {MAX_CHANGES:,} changes at most.")


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())
