"""What people may do to themselves. Each command gives its events."""

from tabletop import Event
from tabletop.extend import Refused

from . import events as e
from .profile import Profile

MAX_DEVICES = 20
MAX_CHANGES = 5_000
"""To one person. They can still remove a device, or themselves."""
LINK_MINUTES = 15


def rename(person: Profile, name: str) -> list[Event]:
    if name == person.name:
        return []
    _require_room(person)
    return [e.Renamed(name)]


def make_link(person: Profile, key: str, now: int) -> list[Event]:
    if person.link and person.link.key == key and now < person.link.expires:
        return []
    _require_new_link(person, key)
    return [e.LinkMade(key, now + LINK_MINUTES * 60_000)]


def set_recovery(person: Profile, key: str, device: str) -> list[Event]:
    if person.recovery and person.recovery.key == key:
        return []
    _require_new_link(person, key)
    return [e.RecoverySet(key, device)]


def _require_new_link(person: Profile, key: str) -> None:
    """A page that is loaded again asks for the same link, which must not come back to life."""
    if key in person.links_made:
        raise dead_link()
    _require_room(person)


def require_link(person: Profile, key: str, now: int) -> bool:
    """Whether it is the link for one device, as against the recovery link."""
    is_link = person.link is not None and person.link.key == key and now < person.link.expires
    if not is_link and not (person.recovery and person.recovery.key == key):
        raise dead_link()
    return is_link


def dead_link() -> Refused:
    return Refused("not-found", "This link has been used, has expired or has been replaced.")


def add_device(person: Profile, link_key: str, key: str, label: str, now: int) -> list[Event]:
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


def absorb(person: Profile, old: Profile, device: str) -> list[Event]:
    """`device` is the key that the old person's only device now has. Its notices go on."""
    moved = [
        e.Subscribed(device, x.endpoint, x.p256dh, x.auth, x.contact) for x in old.subscriptions
    ]
    ids = (id for id in (old.id, *old.former_ids) if id not in person.former_ids)
    absorbed = [e.Absorbed(id) for id in ids][:MAX_DEVICES]
    return [*absorbed, *(each for each in moved if each not in person.subscriptions)]


def give_up_device(person: Profile, key: str, into: str) -> list[Event]:
    """A device leaves for another person. Somebody who has other devices stays who they are."""
    if not person.has_device(key):
        return []
    if len(person.devices) > 1:
        return [e.DeviceRemoved(key, is_distrusted=False)]
    return [e.Merged(into, person.distrusted_at)]


def remove_device(person: Profile, key: str) -> list[Event]:
    if not person.has_device(key):
        return []
    if len(person.devices) == 1:
        raise Refused("not-now", "That is your only device.")
    return [e.DeviceRemoved(key)]


def subscribe(person: Profile, subscription: e.Subscribed) -> list[Event]:
    if subscription in person.subscriptions:
        return []
    _require_room(person)
    return [subscription]


def unsubscribe(person: Profile, device: str) -> list[Event]:
    is_subscribed = any(each.device == device for each in person.subscriptions)
    return [e.Unsubscribed(device)] if is_subscribed else []


def _require_room(person: Profile) -> None:
    if person.changes >= MAX_CHANGES:
        raise Refused("not-now", f"A person can make {MAX_CHANGES:,} changes at most.")
