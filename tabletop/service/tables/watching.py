"""Reading tables: one as a caller sees it, its history, and the lobby's lists."""

import logging
from itertools import islice
from typing import Any

from ...rules.bot import Bot
from ...rules.converter import to_plain
from ...rules.errors import PluginError
from ...rules.game import Game
from ...rules.loading import summary
from ...rules.options import options_class, options_schema
from ...rules.registry import Registry
from ...storage.indexes import browser_index, public_index, table_id
from ...tables import seen
from ...tables.clocks import DAY_SECONDS
from ...tables.history import history
from ...tables.log import Log
from ...tables.refusals import Refused
from ...tables.table import Status
from ..core import Service
from ..people.callers import Caller
from .opening import open_rematch

logger = logging.getLogger(__name__)

HISTORY_PAGE = 500
LOBBY_PAGE = 20


def show(
    service: Service, caller: Caller, log: Log, at: int | None = None, reveal: bool = False
) -> dict[str, Any]:
    now, table = service.store.now(), log.table
    # The id of a rematch is recorded before its table is made, and is learnt only here.
    # After a day, a missing one has been pruned rather than lost to a crash.
    if table.rematch and now - table.time < DAY_SECONDS * 1000:
        try:
            open_rematch(service, log)
        except PluginError:
            logger.exception("Could not set up the rematch of table %s", log.id)
    seat = caller.seat_at(log.table)
    shown = seen.show(log, seen.viewer_for(log, seat, reveal), now, at)
    shown["host"] = caller.is_host(log.table)
    shown["hints"] = seat is not None and log.table.people == (seat,) and bool(shown["legal"])
    shown["notices"] += _stand_in_notices(service.registry, log)
    return shown


def history_page(caller: Caller, log: Log, after: int = 0, reveal: bool = False) -> dict[str, Any]:
    viewer = seen.viewer_for(log, caller.seat_at(log.table), reveal)
    entries = list(islice(history(log, viewer, after), HISTORY_PAGE + 1))
    more = len(entries) > HISTORY_PAGE
    entries = entries[:HISTORY_PAGE]
    return {"entries": to_plain(entries), "next": entries[-1].version if more else None}


def public_tables(
    service: Service,
    caller: Caller,
    status: Status | None,
    cursor: str | None = None,
    size: int = LOBBY_PAGE,
) -> dict[str, Any]:
    return _lobby_page(service, caller, public_index(status), cursor, size)


def own_tables(
    service: Service,
    caller: Caller,
    finished: bool,
    cursor: str | None = None,
    size: int = LOBBY_PAGE,
) -> dict[str, Any]:
    """The tables at which this browser has a seat."""
    if caller.key is None:
        return {"tables": [], "next": None}
    return _lobby_page(service, caller, browser_index(caller.key, finished), cursor, size)


def rulesets(registry: Registry) -> list[dict[str, Any]]:
    return [
        {
            **_introduce(ruleset),
            "seats": {"min": ruleset.min_seats, "max": ruleset.max_seats},
            "house_rules": [
                {**_introduce(rule), "clashes": rule.clashes}
                for rule in registry.house_rules_for(ruleset.id)
            ],
            "bots": registry.levels_for(ruleset.id),
        }
        for ruleset in registry.rulesets.values()
    ]


def _introduce(rules: Any) -> dict[str, Any]:
    return {
        "id": rules.id,
        "name": rules.name,
        "summary": summary(rules),
        "version": rules.version,
        "options": options_schema(options_class(rules)),
    }


def _lobby_page(
    service: Service, caller: Caller, index: str, cursor: str | None, size: int
) -> dict[str, Any]:
    members = service.store.page(index, cursor, size + 1)
    tables = []
    for member in members[:size]:
        try:
            log = service.logs.load(table_id(member))
            seat = log.table.seat_of(caller.key) if caller.key else None
            tables.append({**seen.summarise(log.id, log.table), "seat": seat})
        except (Refused, PluginError):
            continue  # A table that cannot be opened says why on its own page.
    return {"tables": tables, "next": members[-2] if len(members) > size else None}


def _stand_in_notices(registry: Registry, log: Log) -> list[str]:
    """Say so when the bot written for this game leaves it to the general one."""
    game, notices = log.game, set()
    if log.table.status == "finished":
        return []
    for level in {player.bot for player in log.table.players if player and player.bot}:
        playing = registry.bot(game, level)
        if playing is None or playing.rulesets:
            continue
        for bot in registry.bots:
            unknown = _unknown_rules(bot, game)
            if unknown and game.ruleset.id in bot.rulesets and level in bot.levels:
                notices.add(
                    f"The {bot.name} does not know {unknown}, "
                    f"so the {playing.name}, a bot for any game, takes over."
                )
    return sorted(notices)


def _unknown_rules(bot: type[Bot], game: Game) -> str:
    known = game.house_rules if bot.house_rules is None else bot.house_rules
    return " or ".join(f"“{each.rule.name}”" for each in game.chosen if each.rule.id not in known)
