"""A person, as their log tells of them."""

from attrs import evolve, frozen

from tabletop import Event
from tabletop.extend import Caller, Person

from . import events as e


@frozen
class Device:
    key: str
    label: str
    since: int


@frozen
class Profile(Person):
    since: int = 0
    """When their log began; 0 for a browser of which nothing is stored yet."""
    changes: int = 0
    devices: tuple[Device, ...] = ()
    link: e.LinkMade | None = None
    recovery: e.RecoverySet | None = None
    links_made: frozenset[str] = frozenset()
    request: str | None = None
    subscriptions: tuple[e.Subscribed, ...] = ()
    is_muted: bool = False

    def has_device(self, key: str) -> bool:
        return any(device.key == key for device in self.devices)

    def after(self, event: Event, time: int) -> "Profile":
        after = self._changed(event, time)
        return evolve(after, changes=self.changes + 1, wants_reminders=bool(after.subscriptions))

    def _changed(self, event: Event, time: int) -> "Profile":
        match event:
            case e.Arrived(name, is_program, request):
                return evolve(self, name=name, is_program=is_program, request=request, since=time)
            case e.Renamed(name):
                return evolve(self, name=name)
            case e.DeviceAdded(key, label):
                return evolve(self, devices=(*self.devices, Device(key, label, time)))
            case e.DeviceRemoved(key, is_distrusted):
                devices = tuple(device for device in self.devices if device.key != key)
                without = evolve(self._unsubscribed(key), devices=devices)
                return without._distrusting(key, time) if is_distrusted else without
            case e.LinkMade():
                return evolve(self, link=event, links_made=self.links_made | {event.key})
            case e.LinkUsed():
                return evolve(self, link=None)
            case e.RecoverySet():
                return evolve(self, recovery=event, links_made=self.links_made | {event.key})
            case e.Subscribed(device):
                others = self._unsubscribed(device).subscriptions
                return evolve(self, subscriptions=(*others, event))
            case e.Unsubscribed(device):
                return self._unsubscribed(device)
            case e.Admitted(is_admin):
                return evolve(self, is_member=True, is_admin=self.is_admin or is_admin)
            case e.Muted(is_muted):
                return evolve(self, is_muted=is_muted)
            case e.Removed() | e.Deleted():
                return Profile(self.id, since=self.since or time, is_gone=True)
            case e.Merged(into, distrusted_at):
                gone = self._changed(e.Deleted(), time)
                return evolve(gone, merged_into=into, distrusted_at=distrusted_at)
            case e.Absorbed(person):
                return evolve(self, former_ids=(*self.former_ids, person))
        raise ValueError(f"{type(event).__name__} is no event of a person")

    def _distrusting(self, device: str, time: int) -> "Profile":
        recovery = None if self.recovery and self.recovery.device == device else self.recovery
        return evolve(self, link=None, recovery=recovery, distrusted_at=time)

    def _unsubscribed(self, device: str) -> "Profile":
        kept = tuple(each for each in self.subscriptions if each.device != device)
        return evolve(self, subscriptions=kept)


def profile_of(caller: Caller) -> Profile:
    person = caller.require_person()
    assert isinstance(person, Profile), "the club is the last to identify a caller"
    return person
