"""Tables as a kind of log."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from cachetools import LRUCache

from ...rules.errors import PluginError, PluginMissing
from ...rules.events import NewerEvent
from ...storage import keys
from ...storage.indexes import ALL, Listing, browser_index, member_of, public_index
from ...storage.store import Store
from ...tables.commits import decode_record, encode
from ...tables.log import Log, MakeGame, creation_in, outline
from ...tables.refusals import Refused
from ...tables.summary import Summary
from ...tables.table import Table
from ..kinds import Kind, Outline
from ..logs import damaged
from ..memory import Weight, bytes_in

logger = logging.getLogger(__name__)

BOT_ASKED = "bot-asked"
REMATCH_AGREED = "rematch-agreed"

_FOLDS_AT_A_TIME = 500
_WEIGHED_COMMITS = 8
_REMEMBERED_SETUPS = 10_000
_UNREADABLE = (AssertionError, LookupError, TypeError, ValueError)


class TableKind(Kind[Log]):
    name = keys.TABLE

    def __init__(self, store: Store, make_game: MakeGame) -> None:
        self._store = store
        self._make_game = make_game
        self._seat_names: LRUCache[str, tuple[str, ...]] = LRUCache(_REMEMBERED_SETUPS)

    def fold(self, id: str, before: Log | None, records: Sequence[bytes]) -> Log:
        log = before
        with _explained(id, lambda: log.table.version + 1 if log else 1):
            log = log or Log.begin(id, decode_record(records[0]), self._make_game)
            for count, record in enumerate(records, 1):
                log = log.after(decode_record(record))
                if count % _FOLDS_AT_A_TIME == 0:
                    let_others_run()
        return log

    def listing(self, id: str, log: Log) -> Listing:
        return listing_of(id, log.table)

    def news(self, before: Log | None, after: Log) -> Iterator[str]:
        if bot_questions(after.table) - (bot_questions(before.table) if before else set()):
            yield BOT_ASKED
        if after.table.rematch and not (before and before.table.rematch):
            yield REMATCH_AGREED

    def outline(self, id: str, records: Sequence[bytes]) -> Outline:
        table = outline_of(records)
        return Outline(listing_of(id, table), (BOT_ASKED,) if table.bots_to_act else ())

    def weigh(self, log: Log) -> Weight:
        """Going through every version would take as long as the fold, so the last few stand in."""
        version, counted = log.table.version, set[int]()
        first = max(version - _WEIGHED_COMMITS, 0)
        base = bytes_in(log.tables[first], counted)
        latest = log.tables[first + 1 :], log.changes[first + 1 :]
        per_commit = bytes_in(latest, counted) // (version - first)
        return Weight(base + per_commit * version, per_commit)

    def seat_names(self, id: str, setup_digest: str) -> tuple[str, ...]:
        """They follow from the setup alone, which many tables share."""
        if setup_digest not in self._seat_names:
            with _explained(id, lambda: 1):
                first = decode_record(self._store.read(id, count=1)[0].record)
                self._seat_names[setup_digest] = self._make_game(
                    creation_in(first).setup
                ).seat_names
        return self._seat_names[setup_digest]


def listing_of(id: str, table: Table) -> Listing:
    finished, lists = table.status == "finished", set[str]()
    if table.has_started or not finished:
        if table.created.public:
            lists |= {public_index(), public_index(table.status)}
        browsers = (key for player in table.players if player for key in player.browsers)
        lists |= {browser_index(key, finished) for key in browsers}
    deadline = table.deadline()
    return Listing(
        member_of(id, table.created_at),
        frozenset({ALL, *lists}),
        deadline[0] if deadline else None,
        encode(Summary.of(table)) if lists else b"",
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


def let_others_run() -> None:
    """Under gevent, other tables' moves are served in this pause from a long piece of work."""
    time.sleep(0.001)


@contextmanager
def _explained(id: str, version: Callable[[], int]) -> Iterator[None]:
    try:
        yield
    except PluginMissing as error:
        raise Refused("plugin-missing", f"{error} Its log is kept.") from error
    except NewerEvent as error:
        raise Refused("plugin-missing", f"A later version wrote this table: {error}.") from error
    except PluginError as error:
        logger.error("Table %s does not fold at version %d", id, version(), exc_info=error)
        raise Refused("plugin-failed", f"{error}.") from error
    except _UNREADABLE as error:
        logger.error("The log of table %s is damaged at version %d: %s", id, version(), error)
        raise damaged(keys.TABLE, version()) from error
