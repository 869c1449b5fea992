"""Tags: what extensions know a table by, and the restrictions that come with them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...rules.game import Game
from ...tables.events import MetadataSet
from ...tables.refusals import Refused
from ..core import Service


def require_tags_fit(
    service: Service, tags: Iterable[str], game: Game, bots: Sequence[str], field: str | None = None
) -> None:
    """Refuse a tag whose `why_not` objects to this game."""
    for name in tags:
        if why := _why_not(service, name, game, bots):
            raise Refused("bad-field", why, field or name)


def metadata_for(service: Service, title: str | None, tags: Mapping[str, Any]) -> MetadataSet:
    """A new table's title, tags and restrictions, which hold even if the extension is left out."""
    known = filter(None, map(service.extensions.tags.get, tags))
    restrictions = {each for tag in known for each in tag.restrictions}
    return MetadataSet(title, tuple(sorted(restrictions)), dict(tags))


def inherited(service: Service, old: MetadataSet, game: Game, bots: Sequence[str]) -> MetadataSet:
    """For a rematch: the flags that still fit, and the title unless an extension gave it."""
    flags = [name for name, value in old.tags.items() if value is True]
    known = (name for name in flags if name in service.extensions.tags)
    tags = {name: True for name in known if not _why_not(service, name, game, bots)}
    return metadata_for(service, old.title if len(flags) == len(old.tags) else None, tags)


def tag_fields(service: Service, tags: Mapping[str, Any], flags: bool = False) -> dict[str, Any]:
    """A field for each declared tag, or each flag, whether the table has it or not."""
    declared = (tag for tag in service.extensions.tags.values() if tag.is_flag or not flags)
    return {tag.name: tags.get(tag.name, False if tag.is_flag else None) for tag in declared}


def _why_not(service: Service, name: str, game: Game, bots: Sequence[str]) -> str | None:
    tag = service.extensions.tags.get(name)
    return tag.why_not(service, game, bots) if tag and tag.why_not else None
