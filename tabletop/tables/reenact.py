"""Checking a game from a file by giving each of its commands again."""

from collections.abc import Callable, Iterator

import attrs
import msgspec

from ..rules.converter import to_plain
from ..rules.errors import PluginError, PluginMissing
from ..rules.events import NAME
from ..rules.game import Game
from ..rules.registry import Registry, Setup
from ..rules.values import is_for_seats
from . import analyses, answers, offers, play, referee, seating
from . import events as e
from .commits import Change, Record, change_of, record_of
from .export import bad_line, read_game
from .limits import MAX_COMMITS, one_line
from .log import Log, creation_in, last_setup
from .refusals import Refused
from .table import Table

_MOST_REFOLDED = 50_000
"""Commits that moves to other editions may have folded again, over the whole file."""
_LONGEST_REASON = 1000
_LAST_TIME = 10**13
"""Later than any real time (it is in the year 2286), and as wide as an index can hold."""
_REPLAY_ONLY = e.Imported(replay_only=True)
_UNCHECKED_ENDING = '["imported",1,{"replay_only":true}]'


def reenact(
    text: str, id: str, registry: Registry, public: bool, vet: Callable[[Log, Change], None]
) -> Iterator[tuple[Log, Record]]:
    """Yield the log after each record, with that record, or refuse by line number.

    Older rules may have given a commit a result that today's do not. From the first such commit
    on the file is unchecked: `vet` may refuse each commit, and the game gets no winner. The same
    goes for another edition of a plugin than this server has.
    """
    log, refolded, is_unchecked, edited = None, 0, False, ""
    # The export of such a copy names this server's editions, and only its ending tells.
    was_unchecked = _UNCHECKED_ENDING in text
    for number, found in read_game(text):
        try:
            record = msgspec.structs.replace(found, id=None, digest=None, sums=None, keys=None)
            if setup := last_setup([record]):
                game = registry.foreign_game(setup)
                record = _taken_in(record, setup.with_editions(game.editions), public)
                _check_versions(setup, game)
                others = (id for id, its in setup.editions.items() if its != game.editions.get(id))
                edited = " and ".join(others) or edited
                older = _is_older(setup, game) or bool(edited) or was_unchecked
                if log is None:
                    log = Log.empty(id, creation_in(record), game, record.time)
                elif _named(setup) != _named(log.table.setup) or refolded > _MOST_REFOLDED:
                    raise ValueError("the table cannot change to these rules")
                elif game.editions != log.game.editions:
                    log, refolded = log.under(game), refolded + log.table.version
            if log is None:
                raise ValueError("the first commit does not create a table")
            claimed = _read_change(log, record)
            is_unchecked = is_unchecked or (older and not _follows_rules(log, claimed, record.time))
            _check_result(log, claimed, record.time, on_trust=is_unchecked and older)
            if is_unchecked:
                vet(log, claimed)
            for kept in _without_result(log, record, claimed, edited) if is_unchecked else [record]:
                log = log.after(kept)
                yield log, kept
        except (Refused, PluginMissing, ValueError, PluginError) as error:
            why = f"{str(error)[:400].rstrip('.')}. {_about(edited)}"
            raise bad_line(number, why.strip()) from None
        except (AssertionError, LookupError, TypeError):
            raise bad_line(number, "that cannot happen at this point of the game") from None
    if log and is_unchecked and edited and log.table.status != "finished":
        ending = e.Finished((), f"{_about(edited)} The game was not finished.")
        record = record_of(Change((ending, _REPLAY_ONLY)), log.game, log.table.time)
        yield log.after(record), record


def _about(edited: str) -> str:
    return edited and f"It was played under another edition of {edited} than this server has."


def is_from_older_rules(log: Log, registry: Registry) -> bool:
    """Whether some of its moves were played under rules that are not to be had."""
    events = (event for change in log.changes for event in change.events)
    setups = (event.setup for event in events if isinstance(event, e.Created | e.Repinned))
    return any(_is_older(setup, registry.game(setup)) for setup in setups)


def _is_older(setup: Setup, game: Game) -> bool:
    return [pin.version for pin in setup.pins] != [pin.version for pin in Setup.of(game).pins]


def _check_versions(setup: Setup, game: Game) -> None:
    for pin, real in zip(setup.pins, Setup.of(game).pins, strict=True):
        if pin.version != real.version and not 1 <= pin.version < real.version:
            raise ValueError(f"there has been no version {pin.version} of the plugin {pin.id}")


def _named(setup: Setup) -> tuple[int, list[str]]:
    return setup.seats, [pin.id for pin in setup.pins]


def _taken_in(record: Record, setup: Setup, public: bool) -> Record:
    """Whether a table is listed, and what code it runs, is for the server that takes it to say."""
    (name, version, fields), *others = record.table
    fields = {
        **fields,
        "setup": to_plain(setup),
        **({"public": public} if "public" in fields else {}),
    }
    return msgspec.structs.replace(record, table=((name, version, fields), *others))


def _read_change(log: Log, record: Record) -> Change:
    table, claimed = log.table, change_of(record, log.game)
    if table.status == "finished" or table.version >= MAX_COMMITS - 1:
        raise ValueError("the game is already over")
    # An import is where one server's clock gives way to another's.
    earliest = 0 if any(isinstance(x, e.Imported) for x in claimed.events) else max(table.time, 0)
    if not earliest <= record.time < _LAST_TIME:
        raise ValueError("its time is out of order")
    _check_fields(log, claimed)
    return claimed


def _check_result(log: Log, claimed: Change, now: int, on_trust: bool) -> None:
    commanded = tuple(event for event in claimed.events if event != referee.out_of_room())
    again = _again(log, attrs.evolve(claimed, events=commanded), now, on_trust)
    if _gist(claimed) != _gist(referee.within_length(log.table, again)):
        raise ValueError("the rules give another result than the one recorded")


def _follows_rules(log: Log, claimed: Change, now: int) -> bool:
    try:
        _check_result(log, claimed, now, on_trust=False)
    except (Refused, ValueError, PluginError):
        return False
    return True


def _without_result(log: Log, record: Record, claimed: Change, edited: str) -> list[Record]:
    """The records to keep of an unchecked commit. An ending is kept only as what the file says."""
    ending = next((event for event in claimed.events if isinstance(event, e.Finished)), None)
    if ending is None or _REPLAY_ONLY in claimed.events or ending == referee.out_of_room():
        return [record]
    winners = " and ".join(log.game.seat_names[seat] for seat in sorted(set(ending.winners)))
    reason = f"The file says that {winners or 'nobody'} won, which could not be checked."
    changes = [Change((e.Finished((), f"{_about(edited)} {reason}".strip()), _REPLAY_ONLY))]
    if any(isinstance(event, e.Asked) for event in claimed.events):
        events = tuple(event for event in claimed.events if event is not ending)
        changes.insert(0, attrs.evolve(claimed, events=events))
    return [record_of(change, log.game, record.time) for change in changes]


def _gist(change: Change) -> Change:
    """Less the words of an ending, which a later version may put differently."""
    events = (
        e.Finished(x.winners, "", x.scores, x.places, x.lost) if isinstance(x, e.Finished) else x
        for x in change.events
    )
    return attrs.evolve(change, events=tuple(events))


def _check_fields(log: Log, change: Change) -> None:
    """What giving the command again would not catch."""
    seats = [change.seat]
    for event in change.events:
        fields = attrs.asdict(event, recurse=False)
        seats += [fields.get("seat"), *fields.get("seats", ()), *fields.get("winners", ())]
        if isinstance(event, e.Created) and log.table.version:
            raise ValueError("the table is created twice")
        if isinstance(event, e.Finished) and not is_for_seats(event.outcome, log.game.seats):
            raise ValueError("its scores or places are not those of the table's seats")
        if fields.get("bot") is not None and not NAME.fullmatch(fields["bot"]):
            raise ValueError("that is not the name of a bot")
        for field in ("reason", "cause"):
            if fields.get(field):
                one_line(fields[field], field, _LONGEST_REASON)
    if any(seat is not None and not 0 <= seat < log.game.seats for seat in seats):
        raise ValueError("it names a seat that the table does not have")


def _again(log: Log, claimed: Change, now: int, on_trust: bool) -> Change:
    """What the command that made `claimed` does now. On trust, the game's rules are not asked."""
    table, seat, action = log.table, claimed.seat, claimed.action
    if action is not None and seat is not None:
        # The plays that a fork was given come before anyone has sat down.
        if table.has_started:
            play.require_playing(table)
        play.require_turn(table.moment, seat)
        if on_trust:
            return _on_trust(Change((), seat, action), claimed)
        return play.advance(table, seat, action, claimed.seed or "")
    change = _table_command(log, claimed, now)
    if _gist(claimed) == _gist(_left_alone(table, change)):
        return claimed
    deals = any(isinstance(event, e.Asked) for event in change.events)
    return _on_trust(change, claimed) if on_trust and deals else change


def _left_alone(table: Table, change: Change) -> Change:
    """The change as release 1.1 recorded it: no team conceded, and nobody lost without a winner."""
    match change.events:
        case (e.Left(seat, "resigned" | "time" as why), *_):
            change = seating.leave(table, seat, why, [[each] for each in range(table.game.seats)])
            left, ending = change.events
            if isinstance(ending, e.Finished):
                return Change((left, e.Finished(ending.winners, ending.reason)), seat)
    return change


def _unrefused(table: Table) -> Table:
    """Up to release 1.1 a declined offer could be made again at once."""
    return msgspec.structs.replace(table, declined=())


def _on_trust(change: Change, claimed: Change) -> Change:
    """The change, with the recorded result of the game's rules in place of its own."""
    ruled = e.Asked | e.Finished
    result = tuple(event for event in claimed.events if isinstance(event, ruled))
    if [type(event) for event in result] not in ([e.Asked], [e.Asked, e.Finished]):
        raise ValueError("it does not say who is to act")
    own = tuple(event for event in change.events if not isinstance(event, ruled))
    return attrs.evolve(change, events=own + result, played=claimed.played, seed=claimed.seed)


def _table_command(log: Log, claimed: Change, now: int) -> Change:
    table, seat, seed = log.table, claimed.seat, claimed.seed or ""
    match claimed.events[0] if claimed.events else None:
        case None:
            return Change(())
        case e.Created() | e.Imported() | e.Repinned() | e.BotsRestarted() as event:
            return Change((event,))
        case e.Finished((), _) as event if claimed.events[1:] == (_REPLAY_ONLY,):
            return Change((event, _REPLAY_ONLY))
        case e.AnalysisBegun():
            return analyses.begin(table)
        case e.Commented(at, text):
            return analyses.comment(log, at, text)
        case e.Rewound(to) if table.is_analysis:
            return analyses.go_to(log, to)
        case e.Asked() if not table.moment.version:
            return play.deal(table, seed)
        case e.Seated(sitter, name) if isinstance(shared := claimed.events[-1], e.Shared):
            return seating.share(table, sitter, shared.holder, name, seed)
        case e.Seated(sitter, name, bot):
            return seating.sit(table, sitter, name, bot, seed)
        case e.Started() if table.status == "waiting" and all(table.players):
            return seating.start(table, seed)
        case e.Unseated(freed):
            return seating.free(table, freed)
        case e.Withdrawn(offerer):
            return offers.withdraw(table, offerer)
        case e.Rewound() if isinstance(claimed.events[-1], e.Retracted):
            return answers.retract(log, claimed.events[-1].seat, "")[0]
        case e.Finished((), _) as event if table.status == "playing" and not table.people:
            return Change((event,))  # A game between bots may have a limit of actions.
        case e.Abandoned(absent) if table.status == "playing":
            return seating.abandon("", absent)
        case e.Finished() if seat is None:
            return seating.cancel(table)
        case e.Finished() | e.DrawOffered() if seat is not None:
            return offers.draw(_unrefused(table), seat)
        case e.Offered(kind="draw") if seat is not None:
            # Up to release 1.1 an offer of a draw was like any other, and lapsed at the next move.
            is_offer = isinstance(offers.draw(_unrefused(table), seat).events[0], e.DrawOffered)
            return Change((e.Offered(seat, "draw", None),) if is_offer else (), seat)
        case e.Rewound() | e.Offered(kind="undo") if seat is not None:
            return offers.undo(attrs.evolve(log, table=_unrefused(table)), seat)
        case e.Answered(answerer, accept):
            return offers.answer(table, answerer, accept, "")
        case e.Left(leaver, "resigned"):
            return seating.resign(table, leaver)
        case e.Left(_, "time") if called := referee.call_time(table, now):
            return called
        case e.Left(idler, "idle") if idler == seat and idler in seating.replaceable(table, now):
            return seating.leave(table, idler, "idle")
        case e.Left(_, "idle") | e.TakenOver() if isinstance(claimed.events[-1], e.TakenOver):
            taken = claimed.events[-1]
            return seating.hand_to_bot(table, seat, taken.seat, taken.bot, now)
        case e.Credited(lost) as event if 0 < lost <= now - table.clocks_at:
            return Change((event,))
        case e.BotFailed(bot_seat, cause):
            return referee.note_failure(table, bot_seat, table.version, cause)
    raise ValueError("that cannot happen at this point of the game")
