"""Noticing that a plugin no longer shows a game's past as it was."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any
from zlib import crc32

import msgspec

from ..rules.errors import PluginError
from ..rules.game import Position
from ..rules.registry import Setup
from ..rules.values import View, Viewer
from . import play
from .commits import Record
from .log import Divergence, Log

_SAMPLED = 16
"""Opening a table checks one position in so many, and the last."""
_UNCHECKED = "-"
"""In place of the checksum of a memory that JSON could not hold, even if it now can."""
_ENCODERS = (msgspec.json.Encoder(order="sorted"), msgspec.json.Encoder())
"""The first takes only text for keys."""


def sums_of(position: Position, view: View) -> str:
    """A checksum of the revealed view, then one of each house rule's memory."""
    return " ".join([_checksum(view), *map(_checksum, position.memories.values())])


def check_past(log: Log, records: Sequence[Record], is_thorough: bool) -> Divergence | None:
    """The first version at which the rules now disagree with what the log recorded."""
    keys: Sequence[str] = ()
    plays = []
    for version, record in enumerate(records, 1):
        keys = record.keys if record.keys is not None else keys
        if log.tables[version].moment.version == version:
            plays.append((version, record.sums, keys))

    def first_of(some: Iterable[tuple[int, str | None, Sequence[str]]]) -> Divergence | None:
        return next(filter(None, (_divergence(log, *each) for each in some)), None)

    summed = [each for each in plays if each[1]]
    sample = [*plays[::_SAMPLED], *summed[-1:], *plays[-1:]]
    return first_of(plays) if is_thorough or _revised(log) or first_of(sample) else None


def compare_pasts(old: Log, new: Log) -> Divergence | None:
    """The first version that `new`, the same log under other code, shows differently."""
    for version in range(1, len(old.tables)):
        moment = old.tables[version].moment
        if moment.version == version:
            view = moment.position.view(Viewer(revealed=True))
            found = _divergence(new, version, sums_of(moment.position, view), list(view))
            if found or not _asks_as_recorded(new, version):
                return found or Divergence(_suspects(new), version)
    return None


def first_unplayable(log: Log) -> int | None:
    """The first play that the log's present rules forbid, or that they give another result.

    An import would refuse it. A plugin with a raised `version` has said that results may differ.
    """
    versions = [pin.version for pin in Setup.of(log.game).pins]
    for version in range(1, len(log.tables)):
        table = log.tables[version]
        if table.moment.version == version:
            is_corrected = [pin.version for pin in table.setup.pins] != versions
            if not (_was_legal(log, version) and (is_corrected or _has_same_result(log, version))):
                return version
    return None


def _has_same_result(log: Log, version: int) -> bool:
    before, old = log.tables[version - 1], log.changes[version]
    if old.action is None or old.seat is None:
        new = play.deal(before, old.seed or "")
    else:
        new = play.advance(before, old.seat, old.action, old.seed or "")
    return (new.played, new.seed) == (old.played, old.seed) and new.events[0] in old.events


def _divergence(log: Log, version: int, sums: str | None, keys: Sequence[str]) -> Divergence | None:
    position = log.tables[version].moment.position
    try:
        if sums is None:
            # The first release stored no sums, but who was asked and what they played still tell.
            is_same = _asks_as_recorded(log, version) and _was_legal(log, version)
            return None if is_same else Divergence(_suspects(log), version)
        # A view may gain keys, so only those that it had then are compared.
        view = position.view(Viewer(revealed=True))
        now = sums_of(position, {key: view[key] for key in keys if key in view})
    except PluginError as error:
        return Divergence(error.plugin, version)
    parts = zip_longest(["", *log.game.house_rules], sums.split(), now.split())
    changed = [rule for rule, then, since in parts if then not in (since, _UNCHECKED)]
    blamed = " and ".join(filter(None, changed))
    return Divergence(blamed or _suspects(log), version) if changed else None


def _asks_as_recorded(log: Log, version: int) -> bool:
    moment = log.tables[version].moment
    return moment.position.after(()).to_act == moment.to_act


def _was_legal(log: Log, version: int) -> bool:
    change, before = log.changes[version], log.tables[version - 1].moment.position.after(())
    if change.action is None or change.seat is None:
        return True
    return before.find(change.seat, change.action) is not None


def _revised(log: Log) -> list[str]:
    """The plugins that run at another version or edition than the table records."""
    game = log.game
    classes = [type(game.ruleset), *(chosen.rule for chosen in game.chosen)]
    return [
        pin.id
        for pin, rules in zip(log.table.setup.pins, classes, strict=True)
        if pin.version != rules.version or pin.edition not in (None, game.editions.get(pin.id))
    ]


def _suspects(log: Log) -> str:
    """With no sign of which has changed, a plugin from the host's folder is the likeliest."""
    pins = log.table.setup.pins
    unkept = [pin.id for pin in pins if pin.edition is None]
    from_folder = [id for id in unkept if id in log.game.editions]
    return " or ".join(_revised(log) or from_folder or unkept or [pin.id for pin in pins])


def _checksum(value: Any) -> str:
    for encoder in _ENCODERS:
        with suppress(TypeError, ValueError, OverflowError):
            return f"{crc32(encoder.encode(value)):x}"
    return _UNCHECKED
