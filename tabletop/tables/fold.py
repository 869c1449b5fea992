"""From one version of a table to the next. It checks nothing and asks no rule but `evolve`."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve
from msgspec.structs import replace

from ..rules.game import Position
from ..rules.values import Event, Outcome
from . import events as e
from .commits import Change
from .table import Moment, Offer, Player, Question, Table

CHAT_SHOWN = 100


def empty_table(created: e.Created, position: Position | None, time: int) -> Table:
    """Version 0: the table before its first commit."""
    seats = created.setup.seats
    clocks = (created.clock.allowance,) * seats if created.clock else ()
    moment = Moment(0, position, clocks=clocks)
    waits = created.clock and created.clock.starts == "first-move"
    players, unmoved = (None,) * seats, tuple(range(seats)) if waits else ()
    return Table(0, time, created, time, players, moment, {}, clocks=clocks, unmoved=unmoved)


def fold(past: Sequence[Table], change: Change, time: int) -> Table:
    """The table after `change`, given every earlier version of it."""
    table, version = past[-1], len(past)
    for event in change.events:
        changes = _effect(table, event, change, past, version, time)
        table = replace(table, version=version, time=time, **changes)
    return table if change.events else replace(table, version=version, time=time)


def _effect(
    table: Table, event: Event, change: Change, past: Sequence[Table], version: int, time: int
) -> dict[str, Any]:
    match event:
        case e.Asked():
            return _asked(table, event, change, version, time)
        case e.Created():
            return {}
        case e.HostKeyAdded(key, is_person):
            persons = (*table.host_persons, key) if is_person else table.host_persons
            return {"hosts": (*table.hosts, key), "host_persons": persons}
        case e.Seated(seat, name, bot):
            return {
                "players": _with(table.players, seat, Player(name, bot)),
                **_unreserved(table, seat),
            }
        case e.KeyAdded(seat, key, is_person):
            player = table.player(seat)
            persons = (*player.persons, key) if is_person else player.persons
            return _player(table, seat, keys=(*player.keys, key), persons=persons)
        case e.Started():
            opened = _opened(table.moment, version, time)
            return {**opened, "status": "playing", "has_started": True}
        case e.Rewound(to, with_clocks):
            moment = past[to].moment
            return {
                **_opened(moment, version, time),
                "moment": moment,
                "offer": table.offer if table.offer and table.offer.stands else None,
                "clocks": moment.clocks if with_clocks else table.clocks_when(time),
                "steps_undone": 0 if with_clocks else table.steps_undone + 1,
            }
        case e.Finished():
            outcome, clocks = event.outcome, table.clocks_when(time)
            ended = {"status": "finished", "outcome": outcome, "ended_at": time, "reserved": ()}
            return {**_closed(), **ended, "clocks": clocks}
        case e.Offered(seat, kind, to):
            return _offered(table, Offer(kind, seat, version, table.askable(kind), to))
        case e.DrawOffered(seat):
            return _offered(table, Offer("draw", seat, version, table.people, None, stands=True))
        case e.Answered(seat, accept):
            assert table.offer, "an answer follows an offer"
            if not accept:
                declined = (*table.declined, (table.offer.seat, table.offer.kind))
                return {"offer": None, "declined": declined}
            offer = _agreed_by(table, table.offer, seat)
            return {"offer": offer if offer.waiting else None}
        case e.Left(seat, why):
            return {**_player(table, seat, left=why), "offer": None}
        case e.TakenOver(seat, bot):
            reopened = {seat: Question(version, time)} if seat in table.questions else {}
            return {**_player(table, seat, bot=bot), "questions": table.questions | reopened}
        case e.Credited(milliseconds):
            return {"clocks": table.clocks_when(time - milliseconds), "clocks_at": time}
        case e.Said():
            return {"chat": (*table.chat, event)[-CHAT_SHOWN:], "chat_lines": table.chat_lines + 1}
        case e.Rematched(rematch):
            return {"rematch": rematch}
        case e.BotFailed(seat, cause):
            return _question(table, seat, failures=(*table.questions[seat].failures, cause))
        case e.Imported(replay_only):
            return _imported(table, replay_only)
        case e.Repinned(setup):
            return {"repinned": setup, **_bots_restarted(table, version, time)}
        case e.BotsRestarted():
            return _bots_restarted(table, version, time)
        case e.Shared(seat, holder):
            return {**_player(table, seat, holder=holder), "movers": table.movers or ()}
        case e.AnalysisBegun():
            return {"is_analysis": True}
        case e.Commented():
            return {"comments": table.comments + 1}
        case e.Unseated(seat):
            others = tuple(None if p and p.holder == seat else p for p in table.players)
            players = _with(others, seat, None)
            return {"players": players, "seats_freed": table.seats_freed + 1}
        case e.Withdrawn(seat):
            return {**_minor_command(table, seat), "offer": None}
        case e.AutoSet(seat, action):
            return _minor_command(table, seat, auto=action)
        case e.Retracted():
            return {"questions": table.questions | past[-1].questions}
        case e.Abandoned():
            return {"abandoned": event}
        case e.MetadataSet():
            return {"metadata": event}
        case e.SeatReserved():
            return {"reserved": (*table.reserved, event)}
        case e.Declined(seat):
            return _unreserved(table, seat)
        case e.ProfileChanged(seat, name, is_program, wants_reminders):
            known = {"name": name, "is_program": is_program, "wants_reminders": wants_reminders}
            return _minor_command(table, seat, **known)
        case e.KeysRevoked(keys):
            return _without_keys(table, keys)
        case e.PersonReplaced():
            return _person_replaced(table, event)
        case e.Reminded(seat):
            return _question(table, seat, is_reminded=True)
        case e.LineHidden(number):
            return {"hidden_lines": table.hidden_lines | {number}}
    raise ValueError(f"{type(event).__name__} is no event of a table")


def _offered(table: Table, offer: Offer) -> dict[str, Any]:
    return {"offer": _agreed_by(table, offer, offer.seat), "lapsed": None}


def _agreed_by(table: Table, offer: Offer, seat: int) -> Offer:
    return evolve(offer, waiting=tuple(s for s in offer.waiting if s not in table.party(seat)))


def _asked(table: Table, asked: e.Asked, change: Change, version: int, time: int) -> dict[str, Any]:
    before, clock = table.moment, table.created.clock
    clocks = table.clocks_when(time) if clock else ()
    if clock and asked.new_turn and table.status == "playing":
        clocks = clock.after_turn(clocks, before.owners)
    moment = Moment(
        version,
        before.position_after(change.played),
        asked.seats,
        previous=before.version,
        played_by=change.seat if change.action is not None else None,
        revealed=asked.revealed,
        turn=version if asked.new_turn else before.turn,
        owners=asked.seats if asked.new_turn else before.owners,
        clocks=clocks,
    )
    changes = {**_opened(moment, version, time), "moment": moment, "clocks": clocks}
    if table.offer and table.offer.outlasts(moment.played_by, before):
        changes["offer"] = table.offer
    elif table.offer or (table.lapsed and asked.new_turn):
        changes["lapsed"] = table.offer
    if moment.played_by in table.unmoved:
        changes["unmoved"] = tuple(seat for seat in table.unmoved if seat != moment.played_by)
    mover = moment.played_by if table.movers is not None else None
    # A standing answer is played by the server, and the device stays in the same hands.
    if table.movers is not None and mover is not None and not _is_auto(table, mover, change):
        changes["movers"] = (mover, *(seat for seat in table.movers if seat != mover))
    if asked.new_turn:
        changes["steps_undone"], changes["declined"] = 0, ()
    elif change.seat not in asked.seats:
        # One seat has answered a question that was put to several; it stays open for the rest.
        changes["questions"] |= {s: q for s, q in table.questions.items() if s in asked.seats}
    return changes


def _is_auto(table: Table, seat: int, change: Change) -> bool:
    player = table.players[seat]
    return player is not None and player.auto == change.action


def _opened(moment: Moment, version: int, time: int) -> dict[str, Any]:
    questions = dict.fromkeys(moment.to_act, Question(version, time))
    return {"questions": questions, "moved": version, "clocks_at": time, "offer": None}


def _bots_restarted(table: Table, version: int, time: int) -> dict[str, Any]:
    failed = [seat for seat, question in table.questions.items() if question.failures]
    return {"questions": table.questions | dict.fromkeys(failed, Question(version, time))}


def _closed() -> dict[str, Any]:
    return {"questions": {}, "offer": None, "lapsed": None}


def _imported(table: Table, replay_only: bool) -> dict[str, Any]:
    if replay_only or table.status == "finished":
        outcome = table.outcome or Outcome((), "The game was not finished.")
        return {**_closed(), "status": "finished", "outcome": outcome, "replay_only": replay_only}
    bots = tuple(evolve(p, holder=None) if p and p.bot else None for p in table.players)
    return {**_closed(), "status": "waiting", "players": bots}


def _player(table: Table, seat: int, **changes: Any) -> dict[str, Any]:
    return {"players": _with(table.players, seat, evolve(table.player(seat), **changes))}


def _question(table: Table, seat: int, **changes: Any) -> dict[str, Any]:
    return {"questions": table.questions | {seat: evolve(table.questions[seat], **changes)}}


def _without_keys(table: Table, revoked: tuple[str, ...]) -> dict[str, Any]:
    return _rekeyed(table, lambda keys: tuple(key for key in keys if key not in revoked))


def _person_replaced(table: Table, event: e.PersonReplaced) -> dict[str, Any]:
    def swap(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(event.new if key == event.old else key for key in keys))

    kept = (
        e.SeatReserved(each.seat, event.new, event.name) if each.person == event.old else each
        for each in table.reserved
    )
    return {**_rekeyed(table, swap), "reserved": tuple(kept)}


def _rekeyed(table: Table, new: Callable[[tuple[str, ...]], tuple[str, ...]]) -> dict[str, Any]:
    players = (p and evolve(p, keys=new(p.keys), persons=new(p.persons)) for p in table.players)
    hosts = {"hosts": new(table.hosts), "host_persons": new(table.host_persons)}
    return {"players": tuple(players), **hosts}


def _unreserved(table: Table, seat: int) -> dict[str, Any]:
    return {"reserved": tuple([each for each in table.reserved if each.seat != seat])}


def _minor_command(table: Table, seat: int, **changes: Any) -> dict[str, Any]:
    return _player(table, seat, minor_commands=table.player(seat).minor_commands + 1, **changes)


def _with(
    players: tuple[Player | None, ...], seat: int, player: Player | None
) -> tuple[Player | None, ...]:
    return (*players[:seat], player, *players[seat + 1 :])
