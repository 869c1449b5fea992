"""Tables as a kind of log."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from attrs import evolve
from cachetools import LRUCache
from msgspec.structs import replace

from ...rules.errors import PluginChanged, PluginError, PluginMissing
from ...rules.events import NewerEvent
from ...rules.game import Game
from ...rules.registry import Setup
from ...storage import keys
from ...storage.indexes import ALL, Listing, member_of, person_index, public_index
from ...storage.store import Store
from ...tables.commits import Record, decode_record, encode
from ...tables.events import Imported
from ...tables.log import Log, creation_in, last_setup, outline
from ...tables.past import check_past
from ...tables.refusals import Refused
from ...tables.seating import DECLINED
from ...tables.summary import Summary
from ...tables.table import Table
from ..kinds import Kind, Outline
from ..logs import damaged
from ..memory import bytes_in
from ..reactions import Reactions

logger = logging.getLogger(__name__)

BOT_ASKED = "bot-asked"
BOT_GAME_ENDED = "bot-game-ended"
REMATCH_AGREED = "rematch-agreed"

_FOLDS_AT_A_TIME = 500
_WEIGHED_COMMITS = 8
_REMEMBERED_SETUPS = 10_000
_UNREADABLE = (AssertionError, LookupError, TypeError, ValueError)


class TableKind(Kind[Log]):
    name = keys.TABLE

    def __init__(
        self, store: Store, make_game: Callable[[Setup], Game], reactions: Reactions
    ) -> None:
        self._reactions = reactions
        self._store = store
        self._make_game = make_game
        self._seat_names: LRUCache[str, tuple[str, ...]] = LRUCache(_REMEMBERED_SETUPS)

    def fold(self, id: str, before: Log | None, records: Sequence[bytes]) -> Log:
        log, decoded = before, _decoded(records, before.table.version + 1 if before else 1)
        with _explained(id, lambda: log.table.version + 1 if log else 1):
            setup = last_setup(decoded)
            if log is None:
                created = creation_in(decoded[0])
                log = Log.empty(
                    id, created, self._make_game(setup or created.setup), decoded[0].time
                )
            elif setup:
                log = log.under(self._make_game(setup))
            for count, record in enumerate(decoded, 1):
                log = log.after(record)
                if count % _FOLDS_AT_A_TIME == 0:
                    let_others_run()
        divergence = None if before else check_past(log, decoded, is_thorough=False)
        return evolve(log, divergence=divergence) if divergence else log

    def faults(self, log: Log, records: Sequence[bytes]) -> Iterator[str]:
        if divergence := log.divergence or check_past(log, _decoded(records), is_thorough=True):
            yield str(divergence)

    def listing(self, id: str, log: Log) -> Listing:
        return listing_of(id, log.table)

    def topics(self, before: Log | None, after: Log) -> set[str]:
        """Only those that something listens to, so that a plain move writes no message."""
        old, new = before.table if before else _on_arrival(after), after.table
        return {
            each.topic
            for each in self._reactions.of_tables
            if (not each.tag or each.tag in new.metadata.tags)
            and (happened := _HAPPENED.get(each.on))
            and happened(old, new)
        }

    def outline(self, id: str, records: Sequence[bytes]) -> Outline:
        table = outline_of(records)
        return Outline(listing_of(id, table), (BOT_ASKED,) if table.bots_to_act else ())

    def weigh(self, log: Log) -> tuple[int, int]:
        """Going through every version would take as long as the fold, so the last few stand in."""
        version, counted = log.table.version, set[int]()
        first = max(version - _WEIGHED_COMMITS, 0)
        base = bytes_in(log.tables[first], counted)
        latest = log.tables[first + 1 :], log.changes[first + 1 :]
        per_commit = bytes_in(latest, counted) // (version - first)
        return base + per_commit * version, per_commit

    def seat_names(self, id: str, setup_digest: str) -> tuple[str, ...]:
        """They follow from the setup alone, which many tables share."""
        if setup_digest not in self._seat_names:
            with _explained(id, lambda: 1):
                setup = last_setup(_decoded([e.record for e in self._store.read(id, count=1)]))
                if not setup or setup.digest != setup_digest:
                    setup = last_setup(_decoded([entry.record for entry in self._store.read(id)]))
                assert setup, "a log starts by creating its table"
                self._seat_names[setup_digest] = self._make_game(setup).seat_names
        return self._seat_names[setup_digest]


def listing_of(id: str, table: Table) -> Listing:
    finished, lists, persons = table.status == "finished", set[str](), table.persons
    if table.has_started or not finished:
        if table.created.public:
            lists |= {public_index(), public_index(table.status)}
        lists |= {person_index(person, "finished" if finished else "open") for person in persons}
        if table.is_analysis:
            lists |= {person_index(person, "analyses") for person in table.host_persons}
        if finished and table.offer:
            lists |= {person_index(person, "open") for person in persons}
    elif table.outcome and table.outcome.reason == DECLINED:
        # The challenger may be away, and has yet to hear.
        lists |= {person_index(person, "open") for person in table.host_persons}
    moments = [moment[0] for moment in (table.deadline(), table.reminder()) if moment]
    due = table.time if table.on_auto else min(moments, default=None)
    return Listing(
        member_of(id, table.created_at),
        frozenset({ALL, *lists}),
        due,
        encode(Summary.of(table)) if lists or persons else b"",
        is_due_a_guess=bool(table.on_auto),
        audience=frozenset(persons),
    )


def outline_of(records: Sequence[bytes]) -> Table:
    try:
        return outline([decode_record(record) for record in records])
    except _UNREADABLE as error:
        raise Refused("damaged-log", "This table's log is damaged.") from error


def bot_questions(table: Table) -> set[tuple[int, int, int]]:
    """The seat and the version of each question that a bot is to answer, and its tries so far."""
    questions = table.questions
    return {(s, questions[s].version, len(questions[s].failures)) for s in table.bots_to_act}


def _on_arrival(log: Log) -> Table:
    """A new table before anything happened to it here. An imported game's past is not published."""
    for version in reversed(range(len(log.changes))):
        if any(isinstance(event, Imported) for event in log.changes[version].events):
            # The importer becomes its host in that same commit, and is a newcomer to it.
            return replace(log.tables[version], hosts=())
    return log.tables[0]


def _alerted(table: Table) -> set[tuple[int, bool]]:
    """The seats to act that want reminders, and whether each has had one."""
    seats = (seat for seat in table.to_act if table.player(seat).wants_reminders)
    return {(seat, table.questions[seat].is_reminded) for seat in seats}


def _is_against_bots(table: Table) -> bool:
    return table.was_played_out and 0 < len(table.people) < len(table.players)


def _has_newcomers(old: Table, new: Table) -> bool:
    has_same = old.players is new.players and old.hosts is new.hosts
    return not has_same and bool(new.persons - old.persons)


_HAPPENED: dict[str, Callable[[Table, Table], object]] = {
    "seated": _has_newcomers,
    "started": lambda old, new: new.status == "playing" and old.status == "waiting",
    "turn": lambda old, new: set(new.to_act) - set(old.to_act),
    "alert": lambda old, new: (new.reserved and not old.version) or _alerted(new) - _alerted(old),
    "ended": lambda old, new: new.ended_at and not old.ended_at,
    BOT_ASKED: lambda old, new: bot_questions(new) - bot_questions(old),
    BOT_GAME_ENDED: lambda old, new: new.ended_at and not old.ended_at and _is_against_bots(new),
    REMATCH_AGREED: lambda old, new: new.rematch and not old.rematch,
}
"""Whether a commit, from one table to the next, is of that topic."""


def let_others_run() -> None:
    """Under gevent, other tables' moves are served in this pause from a long piece of work."""
    time.sleep(0.001)


def _decoded(records: Sequence[bytes], first: int = 1) -> list[Record]:
    decoded: list[Record] = []
    try:
        decoded.extend(map(decode_record, records))
    except ValueError as error:
        raise damaged(keys.TABLE, first + len(decoded)) from error
    return decoded


@contextmanager
def _explained(id: str, version: Callable[[], int]) -> Iterator[None]:
    try:
        yield
    except PluginMissing as error:
        raise Refused("plugin-missing", f"{error} Its log is kept.") from error
    except NewerEvent as error:
        raise Refused("plugin-missing", f"A later version wrote this table: {error}.") from error
    except PluginChanged as error:
        changed = f"The plugin {error.plugin} has changed since this game was played"
        detail = f"{changed}: at version {version()} it cannot read {error.what}. The log is kept."
        raise Refused("plugin-failed", detail) from error
    except PluginError as error:
        logger.error("Table %s does not fold at version %d", id, version(), exc_info=error)
        raise Refused("plugin-failed", f"{error}, at version {version()}.") from error
    except _UNREADABLE as error:
        logger.error("The log of table %s is damaged at version %d: %s", id, version(), error)
        raise damaged(keys.TABLE, version()) from error
