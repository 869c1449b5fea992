"""A table as one viewer sees it. Nothing reaches a viewer but through here and `history`."""

from collections.abc import Callable
from typing import Any

from ..rules.converter import to_plain
from ..rules.options import shown_options
from ..rules.values import Action, Viewer
from . import chat, copies, offers, seating
from .history import offer_words, verdict
from .log import Log
from .refusals import Refused
from .table import Offer, Player, Table

UNDONE_SHOWN = 12
"""How many of the moves that an undo would take back its offer spells out."""


def viewer_for(log: Log, seat: int | None, reveal: bool) -> Viewer:
    if reveal and log.table.status != "finished":
        raise Refused("secret", "All is revealed only once the game is over.")
    return Viewer(seat, reveal)


def legal_for(table: Table, seat: int | None) -> tuple[Action, ...]:
    if seat is None or seat not in table.to_act or table.player(seat).bot:
        return ()
    return table.moment.position.legal(seat)


def listed(action: Action) -> dict[str, Any]:
    return {"action": action.text, "label": action.label, "picks": action.picks}


def show(log: Log, viewer: Viewer, now: int, at: int | None = None) -> dict[str, Any]:
    """The table now, or as it stood at an earlier version, where nothing can be done."""
    table = log.table if at is None else copies.require_version(log, at)
    live, seat, game, position = table is log.table, viewer.seat, log.game, table.moment.position
    if table.status == "finished":
        viewer = Viewer(seat, revealed=True)
    notes = position.notes(viewer)
    return {
        **summarise(log.id, table),
        "latest": log.table.version,
        "seat": seat,
        "legal": [listed(action) for action in legal_for(table, seat)] if live else [],
        "view": position.view(viewer),
        "offer": table.offer and _offer(log, table, table.offer, viewer),
        "can": can(log, seat) if live else [],
        "replaceable": [s for s in seating.replaceable(table, now) if s != seat] if live else [],
        "clocks": [ms / 1000 for ms in table.clocks_when(now if live else table.time)] or None,
        "chat": None if seat is None else [{"seat": x.seat, "text": x.text} for x in table.chat],
        "options": shown_options(game.ruleset.options),
        "house_rules": [
            {
                "id": choice.rule.id,
                "name": choice.rule.name,
                "options": shown_options(choice.options),
                "note": notes[choice.rule.id],
            }
            for choice in game.chosen
        ],
        "secrets": game.secrets,
        "rematch": table.rematch,
        "notices": _notices(table),
    }


def summarise(id: str, table: Table) -> dict[str, Any]:
    """What a lobby says of a table. It needs none of the game's state."""
    created, outcome = table.created, table.outcome
    return {
        "id": id,
        "ruleset": created.setup.ruleset.id,
        "version": table.version,
        "status": table.status,
        "to_act": table.to_act,
        "players": [_player(table, seat, player) for seat, player in enumerate(table.players)],
        "outcome": outcome
        and {"winners": outcome.winners, "reason": outcome.reason, "text": verdict(table, outcome)},
        "clock": created.clock
        and {k: v for k, v in to_plain(created.clock).items() if v is not None},
        "takebacks": created.takebacks,
        "public": created.public,
        "created": table.created_at / 1000,
    }


def can(log: Log, seat: int | None) -> list[str]:
    """Found by trying each command, so that it cannot disagree with them."""
    table = log.table
    attempts: dict[str, Callable[[], object]] = {}
    if seat is not None:
        attempts = {
            "undo": lambda: offers.undo(log, seat),
            "draw": lambda: offers.draw(table, seat),
            "offer": lambda: offers.open_offer(table, seat),
            "resign": lambda: seating.require_in_play(table, seat),
            "rematch": lambda: offers.rematch(table, seat, ""),
            "chat": lambda: chat.require_room(table),
        }
    attempts["fork"] = lambda: copies.require_forkable(table)
    attempts["export"] = lambda: copies.require_no_secrets(table)
    return [name for name, attempt in attempts.items() if _is_accepted(attempt)]


def _is_accepted(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Refused:
        return False
    return True


def _player(table: Table, seat: int, player: Player | None) -> dict[str, Any]:
    return {
        "seat_name": table.game.seat_name(seat),
        "name": player and player.name,
        "bot": player and player.bot,
        "left": player and player.left,
    }


def _offer(log: Log, table: Table, offer: Offer, viewer: Viewer) -> dict[str, Any]:
    undone = [] if offer.to is None else list(log.since(offer.to, table.moment))[::-1]
    revealed = any(moment.revealed for moment in undone)
    text = f"{table.player(offer.seat).name} proposes {offer_words(offer.kind)}"
    text += f" of {len(undone)} moves." if len(undone) > 1 else "."
    if revealed:
        text += " Hidden cards or random results have been seen since."
    return {
        "kind": offer.kind,
        "seat": offer.seat,
        "waiting": offer.waiting,
        "text": text,
        "to": offer.to,
        "undoes": [
            log.game.describe(log.changes[moment.version].played, viewer)
            for moment in undone[:UNDONE_SHOWN]
        ],
        "revealed": revealed,
    }


def _notices(table: Table) -> list[str]:
    notices = [
        f"The bot playing {table.game.seat_name(seat)} keeps failing and has stopped. "
        + table.questions[seat].failures[-1]
        for seat in table.to_act
        if table.is_stuck(seat)
    ]
    if table.replay_only:
        notices.append("This game was played under older rules, so it is open for replay only.")
    return notices
