"""A table's log, folded: every commit and every version of the table."""

from collections.abc import Iterator, Sequence

from attrs import evolve, field, frozen

from ..rules.game import Game
from ..rules.registry import Setup
from .commits import Change, Receipt, Record, change_of, record_of
from .events import TABLE_EVENTS, Created, Repinned, Rewound
from .fold import empty_table, fold
from .series import Series
from .table import Moment, Table


@frozen
class Divergence:
    """The first version that a changed plugin shows differently."""

    plugin: str
    version: int

    def __str__(self) -> str:
        return (
            f"The plugin {self.plugin} has changed since this game was played: "
            f"from version {self.version} on, its past is not shown as it was."
        )


@frozen(eq=False)
class Log:
    """A table's history: its `id`, its `game`, and the `table` as it stands. It is immutable.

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
    view_keys: tuple[str, ...] | None = None
    """Those that the last sums covered."""
    divergence: Divergence | None = None

    @classmethod
    def empty(cls, id: str, created: Created, game: Game, time: int) -> "Log":
        table = empty_table(created, game.initial(), time)
        tables, changes = Series([table]), Series([Change(())])
        return cls(id, game, table, tables, changes, Series([None]), Series([None]))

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
            self.view_keys if record.keys is None else record.keys,
            self.divergence,
        )

    def under(self, game: Game) -> "Log":
        """The same commits, folded by other editions of the same plugins."""
        log = Log.empty(self.id, self.table.created, game, self.table.created_at)
        for version in range(1, len(self.changes)):
            id, digest = self._retry_ids[version], self._retry_digests[version]
            receipt = Receipt(id, digest) if id and digest else None
            time = self.tables[version].time
            log = log.after(record_of(self.changes[version], self.game, time, receipt))
        return evolve(log, view_keys=self.view_keys, divergence=self.divergence)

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


def last_setup(records: Sequence[Record]) -> Setup | None:
    """The one that the table plays by after these records, if any of them gives one."""
    for record in reversed(records):
        if record.table and record.table[0][0] in ("created", "repinned"):
            event: Created | Repinned = TABLE_EVENTS.load(record.table[0])
            return event.setup
    return None
