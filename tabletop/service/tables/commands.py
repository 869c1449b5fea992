"""The one path by which a table changes: keep time, decide, try showing the result, append."""

from collections.abc import Callable
from typing import TypeAlias

from attrs import evolve
from msgspec.structs import replace

from ...rules.errors import PluginError
from ...rules.values import View, Viewer
from ...storage import heartbeat
from ...tables.commits import Change, Receipt, encode, record_of
from ...tables.log import Log
from ...tables.past import sums_of
from ...tables.referee import call_time, within_length
from ...tables.table import Table
from ..callers import key_reused
from ..core import Service
from ..logs import Commit

Changes: TypeAlias = Change | list[Change] | None
Decide: TypeAlias = Callable[[Log, int], Changes]
"""A command: given the log and the time, its changes. It may be asked again after a lost race."""


def execute(service: Service, id: str, decide: Decide, receipt: Receipt | None = None) -> Log:
    """Apply a command once. When this returns, Redis has the commit."""

    def attempt(log: Log) -> Commit[Log] | None:
        if is_retry(log, receipt):
            return None
        now = max(service.store.now(), log.table.time)
        if called := _keep_time(service, log.table, now):
            return commit_of(log, called, now, is_preliminary=True)
        if not (decided := decide(log, now)):
            return None
        first, *others = decided if isinstance(decided, list) else [decided]
        commit = commit_of(log, first, now, receipt)
        for change in others:
            further = commit_of(commit.log, change, now)
            commit = Commit([*commit.records, *further.records], further.log, commit.mover)
        return commit

    return service.tables.change(id, attempt)


def is_retry(log: Log, receipt: Receipt | None) -> bool:
    if receipt is None or (digest := log.request_behind(receipt.id)) is None:
        return False
    if digest != receipt.digest:
        raise key_reused()
    return True


def commit_of(
    log: Log, change: Change, now: int, receipt: Receipt | None = None, is_preliminary: bool = False
) -> Commit[Log]:
    record = record_of(within_length(log.table, change), log.game, now, receipt)
    after = log.after(record)
    if after.table.moment is not log.table.moment or after.table.version == 1:
        view = _try_showing(after)
        # Sums of a changed past would hide the change from the next process to look.
        if after.table.moment.version == after.table.version and not log.divergence:
            keys = None if tuple(view) == log.view_keys else tuple(view)
            record = replace(record, sums=sums_of(after.table.moment.position, view), keys=keys)
            after = after if keys is None else evolve(after, view_keys=keys)
    mover = ""
    if change.action is not None and change.seat is not None:
        player = after.table.players[change.seat]
        mover = "bot" if player and player.bot else "person"
    return Commit([encode(record)], after, mover, is_preliminary)


def _keep_time(service: Service, table: Table, now: int) -> Change | None:
    """Downtime is credited, and time is called, before anything else can happen."""
    if not (table.to_act and (table.clocks or table.forfeits_idlers)):
        return None
    long_enough = now - table.clocks_at > heartbeat.GAP
    outages = heartbeat.outages(service.store, table.clocks_at, now) if long_enough else ()
    return call_time(table, now, outages)


def _try_showing(log: Log) -> View:
    """A commit that a plugin chokes on must not be stored. Gives the view with all revealed."""
    game, position = log.game, log.table.moment.position
    viewers = [Viewer(), *map(Viewer, range(game.seats))] if game.secrets else []
    for viewer in (*viewers, Viewer(revealed=True)):
        shown = position.view(viewer), position.notes(viewer), position.marks(viewer)
        game.describe(log.changes[-1].played, viewer)
        try:
            encode(shown)
        except TypeError as error:
            raise PluginError(game.ruleset.id, "its view is not JSON") from error
    # Only `check` insists that a view is a dict with text for keys.
    view = shown[0] if isinstance(shown[0], dict) else {}
    return {key: value for key, value in view.items() if isinstance(key, str)}
