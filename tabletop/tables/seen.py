"""A table as one viewer sees it. Nothing reaches a viewer but through here and `history`."""

from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from attrs import evolve
from cachetools import cached

from ..rules.game import Game, Position
from ..rules.options import shown_options
from ..rules.values import Action, Viewer
from . import answers, chat, copies, offers, seating
from .history import count_turns, offer_words
from .log import Log
from .picture import Command, SeenAction, SeenHouseRule, SeenOffer, SeenOutcome, SeenTable
from .refusals import Refused
from .summary import Summary, seen_players
from .table import Offer, Table

UNDONE_SHOWN = 12
"""How many of the moves that an undo would take back its offer spells out."""


def viewer_for(log: Log, seat: int | None, reveal: bool) -> Viewer:
    if log.table.is_analysis:
        return Viewer(revealed=True)
    if reveal and log.table.status != "finished":
        raise Refused("secret", "All is revealed only once the game is over.")
    return Viewer(seat, reveal)


def legal_for(table: Table, seat: int | None) -> tuple[Action, ...]:
    if seat is None or seat not in table.to_act or table.player(seat).bot:
        return ()
    return table.moment.position.legal(seat)


def show(
    log: Log, viewer: Viewer, now: int, at: int | None = None, is_host: bool = False
) -> SeenTable:
    """The table now, or as it stood at an earlier version, where nothing can be done."""
    table = log.table if at is None else copies.require_version(log, at)
    live, seat, game, position = table is log.table, viewer.seat, log.game, table.moment.position
    if table.status == "finished":
        viewer = Viewer(seat, revealed=True)
    legal = legal_for(table, seat) if live else ()
    replaceable = seating.replaceable(table, now) if live else ()
    answer = answers.own_answer(log, seat) if live and seat is not None else None
    party = () if seat is None else log.table.party(seat)
    may_call_off = table.awaits_first_move and (is_host or seat in table.people)
    may_call_off = may_call_off and not table.forbids("no-cancel")
    created, names = table.created, game.seat_names
    clocks = table.clocks and table.clocks_when(now if live else table.time)
    options, *house_options = _shown_options(game)
    return SeenTable(
        id=log.id,
        ruleset=table.setup.ruleset.id,
        version=table.version,
        status=table.status,
        seat=seat,
        to_act=table.to_act,
        players=seen_players(table.players, names, table.reserved),
        outcome=Summary.of(table).seen_outcome(names) if table.outcome else None,
        clock=created.clock.settings if created.clock else None,
        takebacks=created.takebacks,
        public=created.public,
        created=table.created_at / 1000,
        title=table.metadata.title,
        tags=table.metadata.tags,
        latest=log.table.version,
        legal=tuple(map(SeenAction.of, legal)),
        view=position.view(viewer),
        marks=position.marks(viewer),
        offer=_offer(log, table, table.offer, viewer) if table.offer else None,
        can=can(log, seat) if live else (),
        replaceable=tuple([other for other in replaceable if other != seat]) if replaceable else (),
        clocks=tuple([ms / 1000 for ms in clocks]) if clocks else None,
        chat=None if seat is None else chat.lines(table, log.table.hidden_lines),
        options=options,
        house_rules=_house_rules(position, viewer, house_options) if house_options else (),
        secrets=game.secrets,
        analysis=log.table.is_analysis,
        shared=party if len(party) > 1 else (),
        rematch=table.rematch,
        notices=(*_notices(table), *([str(log.divergence)] if log.divergence else ())),
        host=is_host,
        outdated=False,
        running=table.running,
        cancellable=live and (may_call_off or (is_host and table.status == "waiting")),
        lapsed=table.lapsed.kind if table.lapsed else None,
        auto=table.player(seat).auto if live and seat is not None else None,
        answer=SeenAction.of(answer) if answer else None,
        teams=game.teams,
        hints=bool(legal) and table.people == (seat,) and not table.forbids("no-hints"),
    )


def in_analysis(log: Log, shown: SeenTable, may_edit: bool) -> SeenTable:
    """At any position, whoever may edit it has the actions of the first seat that is to act."""
    moment = log.tables[shown.version].moment
    if not moment.version:
        return shown
    may_act = may_edit and moment.to_act and log.table.status != "finished"
    return with_position(
        shown, moment.position, Viewer(moment.to_act[0] if may_act else None, True)
    )


def with_position(shown: SeenTable, position: Position, viewer: Viewer) -> SeenTable:
    """The picture with another position on its board, in which the viewer's seat may act."""
    notes = position.notes(viewer)
    legal = () if viewer.seat is None else position.legal(viewer.seat)
    # In a line that no people have played, the seats win under their own names.
    outcome, names = position.outcome, position.game.seat_names
    return evolve(
        shown,
        to_act=position.to_act,
        outcome=SeenOutcome.of(outcome, names, "It is a draw.") if outcome else None,
        legal=tuple(map(SeenAction.of, legal)),
        view=position.view(viewer),
        marks=position.marks(viewer),
        house_rules=tuple(evolve(rule, note=notes[rule.id]) for rule in shown.house_rules),
    )


def can(log: Log, seat: int | None) -> tuple[Command, ...]:
    """Found by trying the commands, but for those that the table's state plainly rules out."""
    table = log.table
    found: list[Command] = []
    if seat is not None:
        plays = table.status == "playing" and _accepts(seating.require_in_play, table, seat)
        # Only an open or declined offer can stand in the way of what is otherwise allowed.
        may_bar = table.offer or table.declined
        if plays and _accepts(offers.undo if may_bar else offers.require_undoable, log, seat):
            found.append("undo")
        if plays and _accepts(offers.draw if may_bar else offers.require_drawable, table, seat):
            found.append("draw")
        if table.offer and _accepts(offers.open_offer, table, seat):
            found.append("offer")
        if plays:
            found.append("resign")
        if table.status == "finished" and _accepts(offers.rematch, table, seat, ""):
            found.append("rematch")
        if _accepts(chat.require_room, table):
            found.append("chat")
    if _accepts(copies.require_forkable, table):
        found += ("fork", "export")
    elif _accepts(copies.require_copyable, table):
        found.append("export")
    return tuple(found)


@cached(WeakKeyDictionary[Game, list[dict[str, Any]]](), key=lambda game: game)
def _shown_options(game: Game) -> list[dict[str, Any]]:
    """The ruleset's, and then each house rule's."""
    return [*map(shown_options, (game.ruleset.options, *(each.options for each in game.chosen)))]


def _house_rules(
    position: Position, viewer: Viewer, options: Sequence[dict[str, Any]]
) -> tuple[SeenHouseRule, ...]:
    notes, rules = position.notes(viewer), (each.rule for each in position.game.chosen)
    both = zip(rules, options, strict=True)
    return tuple([SeenHouseRule(rule.id, rule.name, own, notes[rule.id]) for rule, own in both])


def _accepts(command: Callable[..., object], *arguments: object) -> bool:
    try:
        command(*arguments)
    except Refused:
        return False
    return True


def _offer(log: Log, table: Table, offer: Offer, viewer: Viewer) -> SeenOffer:
    undone = [] if offer.to is None else list(log.since(offer.to, table.moment))[::-1]
    revealed = any(moment.revealed for moment in undone)
    text = f"{table.player(offer.seat).name} proposes {offer_words(offer.kind)}"
    text += f" of {turns} turns." if (turns := count_turns(log, undone)) > 1 else "."
    if revealed:
        text += " Hidden cards or random results have been seen since."
    changes = (log.changes[moment.version] for moment in undone[:UNDONE_SHOWN])
    undoes = tuple(log.game.describe(change.played, viewer) for change in changes)
    return SeenOffer(offer.kind, offer.seat, offer.waiting, text, offer.to, undoes, revealed)


def _notices(table: Table) -> tuple[str, ...]:
    notices = [
        f"The bot playing {table.game.seat_name(seat)} keeps failing and has stopped. "
        + table.questions[seat].failures[-1]
        for seat in table.to_act
        if table.is_stuck(seat)
    ]
    if table.replay_only:
        notices.append(
            "This game was imported for replay only, because this server did not offer its rules. "
            "Any moves that could not be checked are shown as its file gives them."
        )
    return tuple(notices)
