"""What can happen to a person. Names and fields are the storage format."""

from tabletop import event


@event("arrived")
class Arrived:
    name: str
    """Empty for a guest who has given none."""
    is_program: bool
    request: str | None = None
    """A digest, by which a retry is told from another use of its key."""


@event("renamed")
class Renamed:
    name: str


@event("device-added")
class DeviceAdded:
    key: str
    """The hash of its cookie or token."""
    label: str


@event("device-removed")
class DeviceRemoved:
    key: str
    is_distrusted: bool = True
    """If so, the links that it could have made stop working. Otherwise it has made room."""


@event("link-made")
class LinkMade:
    """Whoever has it may add one device, until it expires. It replaces any earlier one."""

    key: str
    expires: int


@event("link-used")
class LinkUsed:
    pass


@event("recovery-set")
class RecoverySet:
    """Whoever has it may add devices, until it is replaced."""

    key: str
    device: str
    """The one that made it."""


@event("subscribed")
class Subscribed:
    """A device wants push messages. It replaces that device's earlier subscription."""

    device: str
    endpoint: str
    p256dh: str
    auth: str
    contact: str
    """The site, as the push service is told who is sending."""


@event("unsubscribed")
class Unsubscribed:
    device: str


@event("admitted")
class Admitted:
    """By an invitation."""

    is_admin: bool


@event("muted")
class Muted:
    is_muted: bool


@event("removed")
class Removed:
    """By an admin."""


@event("deleted")
class Deleted:
    """By their own wish."""


@event("merged")
class Merged:
    """Their only device was linked to another person, who takes over all that they had."""

    into: str
    distrusted_at: int


@event("absorbed")
class Absorbed:
    """That person was merged into this one."""

    person: str


PERSON_EVENTS = (
    Arrived, Renamed, DeviceAdded, DeviceRemoved, LinkMade, LinkUsed, RecoverySet, Subscribed,
    Unsubscribed, Admitted, Muted, Removed, Deleted, Merged, Absorbed,
)  # fmt: skip
