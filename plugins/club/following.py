"""The reactions by which tables follow what happens to their people."""

import re
from functools import partial

from tabletop.extend import LogReaction, Progress, Service, follow_person

from .events import Arrived, Deleted, DeviceAdded, Merged, Renamed
from .logs import PERSON_CHANGED, Profiles
from .people import FIRST_BROWSER
from .profile import Profile


def _follow(service: Service, id: str, version: int) -> Progress:
    service.logs(Profiles).erase(id, _mark)
    return follow_person(service, service.logs(Profiles).load(id))


def _mark(profile: Profile) -> tuple[Merged | Deleted, int] | None:
    """Something must stay of whoever is gone, or their first browser would be them again."""
    into = profile.merged_into
    mark = Merged(into, profile.distrusted_at) if into else Deleted()
    return (mark, profile.since) if profile.is_gone else None


def _follow_newcomers(service: Service, id: str, version: int) -> None:
    """Somebody may have changed between the read of their log and the write that seated them."""
    table, profiles = service.tables.load(id).table, service.logs(Profiles)
    # Whoever sat down while there was no club has no log, and is known only by their seat.
    for player in filter(None, table.players):
        name = "" if re.fullmatch(r"Guest \d+", player.name) else player.name
        for person in player.persons:
            if not profiles.exists(person):
                profiles.begin(person, Arrived(name, False), DeviceAdded(person, FIRST_BROWSER))
            profiles.do(person, partial(_name_a_guest, name))
    for profile in filter(None, map(profiles.find, table.persons)):
        follow_person(service, profile, id)


def _name_a_guest(name: str, profile: Profile) -> list[Renamed]:
    has_just_arrived = profile.changes == 2 and not profile.is_gone
    return [Renamed(name)] if name and has_just_arrived and not profile.name else []


FOLLOWING = LogReaction("following", PERSON_CHANGED, _follow, Profiles.name, eager=True)
NEWCOMERS = LogReaction("newcomers", "seated", _follow_newcomers)
