"""Making the table that a finished game names as its rematch."""

import logging
import time

from ...rules.errors import PluginChanged, PluginError, PluginMissing, SetupError
from ...rules.registry import Setup
from ...storage import keys
from ...storage.connection import REDIS_ERRORS
from ...tables import seating
from ...tables.commits import Change
from ...tables.events import Billed, Created, HostKeyAdded, Introduced, KeyAdded
from ...tables.log import Log
from ...tables.table import Table
from ..core import Service
from ..people.callers import Caller, new_seed
from ..reactions import Progress, Reaction
from .drafts import Draft
from .kind import REMATCH_AGREED

logger = logging.getLogger(__name__)

_PATIENCE = 3000
"""Milliseconds after a rematch is agreed during which readers wait for its table."""
_POLL = 10


def hurry_rematch(service: Service, log: Log) -> None:
    """Make the table at once, without waiting for the reaction."""
    try:
        _open_rematch(service, log)
    except (PluginError, *REDIS_ERRORS) as error:
        logger.warning("Could not make a rematch, which will be tried again: %s", error)


def await_rematch(service: Service, table: Table) -> None:
    """A rematch's id is recorded a moment before its table is made; nobody should be sent early."""
    if table.rematch:
        for _ in range(service.store.now() - table.time, _PATIENCE, _POLL):
            if service.store.head(table.rematch):
                return
            time.sleep(_POLL / 1000)


def _see_to_rematch(service: Service, id: str, version: int) -> Progress:
    _open_rematch(service, service.tables.load(id))
    return "done"


def _open_rematch(service: Service, log: Log) -> None:
    table, first = log.table, log.table.created
    if table.rematch is None or service.store.head(table.rematch):
        return
    try:
        game = service.registry.newest_game(table.setup)
    except (PluginMissing, PluginChanged, SetupError):
        game = log.game  # It was agreed to, so it is played even if its rules have since gone.
    created = Created(Setup.of(game), first.clock, first.takebacks, first.public)
    host = (HostKeyAdded(key, key in table.host_persons) for key in table.hosts)
    bill = Billed(None if table.bill.tournament else table.bill.title, table.bill.rated)
    draft = Draft.begin(table.rematch, created, game, service.store.now())
    draft.add(Change((created, *host, bill)))
    returning = table.askable("rematch")
    # Whoever shares a device sits down after its holder.
    for old in sorted(range(log.game.seats), key=lambda old: table.player(old).holder is not None):
        seat, player = (old + 1) % log.game.seats, table.player(old)
        if player.holder is not None and player.holder in returning:
            holder = (player.holder + 1) % log.game.seats
            draft.add(seating.share(draft.log.table, seat, holder, player.name, new_seed()))
        elif old in returning:
            its_keys = (KeyAdded(seat, key, key in player.persons) for key in player.keys)
            seated = seating.sit(draft.log.table, seat, player.name, None, new_seed())
            known = Introduced(seat, player.name, player.is_program, player.wants_notices)
            draft.add(seating.with_events(seated, *its_keys, known))
        else:
            level = player.bot or seating.STAND_IN
            draft.add(seating.seat_bot(draft.log.table, seat, level, new_seed()))
    draft.store(service, Caller())


REMATCHES = Reaction("rematches", keys.TABLE, REMATCH_AGREED, _see_to_rematch)
