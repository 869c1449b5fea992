"""Commits, and the records that they are stored as."""

from typing import Any

import msgspec
from attrs import frozen

from ..rules.errors import PluginChanged, PluginError
from ..rules.events import NewerEvent, StoredEvent
from ..rules.game import Game
from ..rules.values import Event
from ..rules.watchdog import PLUGIN_FAULTS
from .events import TABLE_EVENTS


@frozen
class Change:
    """What one command did."""

    events: tuple[Event, ...]
    seat: int | None = None
    action: str | None = None
    played: tuple[Event, ...] = ()
    """The game's own events."""
    seed: str | None = None
    """The seed of the command's `rng`, if it was used."""


@frozen
class Receipt:
    """What recognises a retry: hashes of the caller's key and of the request."""

    id: str
    digest: str


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One entry of a table's log."""

    time: int
    id: str | None = None
    digest: str | None = None
    seat: int | None = None
    action: str | None = None
    seed: str | None = None
    game: tuple[StoredEvent, ...] = ()
    table: tuple[StoredEvent, ...] = ()
    sums: str | None = None
    """Of the position that a play reached. They could give secrets away, so are never shown."""
    keys: tuple[str, ...] | None = None
    """The keys of the view that the sums cover, if they are not those last given."""


encode = msgspec.json.Encoder().encode
decode_record = msgspec.json.Decoder(Record).decode


def record_of(change: Change, game: Game, time: int, receipt: Receipt | None = None) -> Record:
    """The change as it will be read back, so that the writer folds what every reader will."""
    try:
        dumped = [game.event_types.dump(event) for event in change.played]
        played: Any = msgspec.json.decode(encode(dumped))
        for stored in played:
            game.event_types.load(stored)
    except (TypeError, ValueError) as error:
        plugins = " with ".join([game.ruleset.id, *game.house_rules])
        raise PluginError(plugins, "an event cannot be stored") from error
    return Record(
        time,
        receipt.id if receipt else None,
        receipt.digest if receipt else None,
        change.seat,
        change.action,
        change.seed,
        tuple(map(tuple, played)),
        tuple(map(TABLE_EVENTS.dump, change.events)),
    )


def change_of(record: Record, game: Game | None) -> Change:
    """Read a record. Without a game, its own events are left unread."""
    return Change(
        tuple([TABLE_EVENTS.load(stored) for stored in record.table]),
        record.seat,
        record.action,
        tuple([_played(game, stored) for stored in record.game]) if game else (),
        record.seed,
    )


def _played(game: Game, stored: StoredEvent) -> Event:
    try:
        return game.event_types.load(stored)
    except NewerEvent:
        raise
    except PLUGIN_FAULTS as error:
        rule, _, name = stored[0].rpartition("/")
        raise PluginChanged(rule[:60] or game.ruleset.id, f"the event {name[:60]}") from error
