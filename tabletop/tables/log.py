"""A table's log, folded: every commit and every version of the table."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from attrs import field, frozen

from ..rules.game import Game
from ..rules.registry import Setup
from .commits import Change, Record, change_of
from .events import TABLE_EVENTS, Created, Rewound
from .fold import empty_table, fold
from .series import Series
from .table import Moment, Table

MakeGame: TypeAlias = Callable[[Setup], Game]


@frozen(eq=False)
class Log:
    """It never changes: `after` gives the next one.

    `tables[v]` is the table at version v, and `changes[v]` led to it.
    """

    id: str
    game: Game
    table: Table
    tables: Series[Table]
    changes: Series[Change]
    _retry_ids: Series[str | None]
    _retry_digests: Series[str | None]
    undone: frozenset[int] = field(factory=frozenset)

    @classmethod
    def empty(cls, id: str, created: Created, game: Game, time: int) -> "Log":
        table = empty_table(created, game.initial(), time)
        tables, changes = Series([table]), Series([Change(())])
        return cls(id, game, table, tables, changes, Series([None]), Series([None]))

    @classmethod
    def begin(cls, id: str, first: Record, make_game: MakeGame) -> "Log":
        """An empty log, ready for the record that creates its table."""
        created = creation_in(first)
        return cls.empty(id, created, make_game(created.setup), first.time)

    def after(self, record: Record) -> "Log":
        change, undone = change_of(record, self.game), self.undone
        table = fold(self.tables, change, record.time)
        for event in change.events:
            if isinstance(event, Rewound):
                undone |= {moment.version for moment in self.since(event.to)}
        if table.moment is not self.table.moment:
            self.table.moment.position.forget()
        return Log(
            self.id,
            self.game,
            table,
            self.tables.plus(table),
            self.changes.plus(change),
            self._retry_ids.plus(record.id),
            self._retry_digests.plus(record.digest),
            undone,
        )

    def request_behind(self, retry_id: str) -> str | None:
        """The digest of the request that was committed under this retry key, if one was."""
        version = self._retry_ids.find(retry_id)
        return None if version is None else self._retry_digests[version]

    def line(self, moment: Moment | None = None) -> Iterator[Moment]:
        """A moment (by default the present one) and those that led to it, latest first."""
        moment = moment or self.table.moment
        while moment.version:
            yield moment
            moment = self.tables[moment.previous].moment

    def since(self, version: int, moment: Moment | None = None) -> Iterator[Moment]:
        """The moments of `line` that came after that version."""
        for later in self.line(moment):
            if later.version <= version:
                return
            yield later


def outline(records: Sequence[Record]) -> Table:
    """Seats, status and clocks without the game, so that it needs no plugin."""
    past = [empty_table(creation_in(records[0]), None, records[0].time)]
    for record in records:
        past.append(fold(past, change_of(record, None), record.time))
    return past[-1]


def creation_in(first: Record) -> Created:
    created = TABLE_EVENTS.load(first.table[0]) if first.table else None
    if not isinstance(created, Created):
        raise ValueError("the first commit does not create a table")
    return created
