"""A table's log, folded: every commit and every version of the table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import frozen

from ..rules.game import Game
from ..rules.registry import Setup
from ..rules.rng import Rng
from ..rules.ruleset import Ruleset
from ..rules.values import Action, Event, View, Viewer
from .commits import Change, Record, change_of
from .events import TABLE_EVENTS, Created, Rewound
from .fold import empty_table, fold
from .table import Moment, Table


@frozen
class Step:
    """A record that has been read and folded, but is not yet part of the log."""

    record: Record
    change: Change
    table: Table


class Log:
    """It only grows. `tables[v]` is the table at version v, and `changes[v]` led to it."""

    def __init__(self, id: str, created: Created, game: Game, time: int) -> None:
        self.id = id
        self.game = game
        self.tables = [empty_table(created, game, time)]
        self.changes = [Change(())]
        self.receipts: dict[str, str | None] = {}
        self.undone: set[int] = set()

    @classmethod
    def begin(cls, id: str, first: Record, make_game: Callable[[Setup], Game]) -> "Log":
        """An empty log, ready for the record that creates its table."""
        created = TABLE_EVENTS.load(first.table[0]) if first.table else None
        if not isinstance(created, Created):
            raise ValueError("the first commit does not create a table")
        return cls(id, created, make_game(created.setup), first.time)

    @classmethod
    def outline(cls, id: str, records: Sequence[Record]) -> "Log":
        """Seats, status and clocks without the game, so that it needs no plugin."""
        log = cls.begin(id, records[0], lambda setup: Game(_NoGame(None, setup.seats)))
        for record in records:
            log.append(log.step(record))
        return log

    @property
    def table(self) -> Table:
        return self.tables[-1]

    def step(self, record: Record) -> Step:
        change = change_of(record, None if isinstance(self.game.ruleset, _NoGame) else self.game)
        return Step(record, change, fold(self.tables, change, record.time))

    def append(self, step: Step) -> None:
        assert step.table.version == len(self.tables), "the step was folded from the head"
        for event in step.change.events:
            if isinstance(event, Rewound):
                self.undone.update(moment.version for moment in self.since(event.to))
        if step.table.moment is not self.table.moment:
            self.table.moment.position.forget()
        self.tables.append(step.table)
        self.changes.append(step.change)
        if step.record.id:
            self.receipts[step.record.id] = step.record.digest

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


class _NoGame(Ruleset[None]):
    id = "no-game"
    name = "No game"

    def initial(self) -> None:
        return None

    def legal(self, state: None, seat: int) -> tuple[Action, ...]:
        return ()

    def decide(self, state: None, seat: int, action: str, rng: Rng) -> tuple[Any, ...]:
        return ()

    def evolve(self, state: None, event: Event) -> None:
        return None

    def outcome(self, state: None) -> None:
        return None

    def view(self, state: None, viewer: Viewer) -> View:
        return {}

    def describe(self, event: Event, viewer: Viewer) -> str:
        return ""
