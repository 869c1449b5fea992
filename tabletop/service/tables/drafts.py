"""A log in the making, which is stored whole or not at all."""

from time import monotonic

from attrs import Factory, define

from ...rules.game import Game
from ...rules.registry import Registry
from ...tables.commits import Change, Receipt, encode
from ...tables.events import Created
from ...tables.export import write_game
from ...tables.limits import MAX_EXPORT_BYTES
from ...tables.log import Log
from ...tables.reenact import reenact
from ...tables.refusals import Refused
from ..callers import Caller
from ..core import Service
from ..text import decode_text
from .commands import commit_of, is_retry
from .kind import let_others_run
from .unchecked import UncheckedImportGuard

_PLAYS_AT_A_TIME = 50
_SECONDS_AT_A_TIME = 0.01


class _Pauses:
    """Called often, it lets other tables be served. A file decides what each of its steps costs."""

    def __init__(self) -> None:
        self._last = monotonic()

    def __call__(self) -> None:
        if monotonic() - self._last > _SECONDS_AT_A_TIME:
            let_others_run()
            self._last = monotonic()


@define
class Draft:
    log: Log
    now: int
    records: list[bytes] = Factory(list)

    @classmethod
    def begin(cls, id: str, created: Created, game: Game, now: int) -> "Draft":
        return cls(Log.empty(id, created, game, now), now)

    @classmethod
    def read(cls, registry: Registry, export: bytes, id: str, public: bool = False) -> "Draft":
        """The game in an exported file, played again under the installed rules."""
        if len(export) > MAX_EXPORT_BYTES:
            raise Refused("too-large", f"A game has at most {MAX_EXPORT_BYTES:,} bytes.", "file")
        try:
            text = decode_text(export)
        except ValueError as error:
            raise Refused("bad-file", f"Line 1: {error}", "file") from None
        records, pause = [], _Pauses()
        steps = reenact(text, id, registry, public, UncheckedImportGuard(pause))
        for log, record in steps:  # noqa: B007 (the last is kept)
            records.append(encode(record))
            pause()
        return cls(log, log.table.time, records)

    def add(self, change: Change, receipt: Receipt | None = None) -> None:
        commit = commit_of(self.log, change, self.now, receipt)
        self.log = commit.log
        self.records += commit.records
        if len(self.records) % _PLAYS_AT_A_TIME == 0:
            let_others_run()

    def export(self) -> bytes:
        return write_game(self.log)

    def store(self, service: Service, caller: Caller) -> Log:
        """The caller is charged for its size."""
        service.rates.stored(caller, sum(map(len, self.records)))
        service.keep_editions(self.log.game)
        if service.tables.create(self.log.id, self.records, self.log):
            return self.log
        # Only a retry, or a second server doing the same, comes to an id that is taken.
        existing = service.tables.load(self.log.id)
        is_retry(existing, caller.receipt)
        return existing
