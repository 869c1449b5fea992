"""A whole store as JSON Lines: a header, the store's own values, a line an item, a checksum."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO, TypeAlias, TypeVar
from zlib import crc32

import msgspec
from msgspec import Meta, Raw, Struct

from ..tables.clocks import Outage
from ..tables.commits import encode
from ..tables.export import bad_line
from . import keys
from .outbox import Message
from .store import Entry

FORMAT = "tabletop-backup"
VERSION = 3
_LONGEST_HEADER = 1000
_UNREADABLE = (ValueError, RecursionError)

T = TypeVar("T")
EntryId = Annotated[str, Meta(pattern=r"^[0-9]{1,20}-[0-9]{1,20}\Z")]


class Header(Struct):
    format: str
    version: int


class Shared(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What a store holds besides its tables."""

    time: int
    """The moment from which no clock is charged."""
    secret: bytes | None
    seeded: bool
    outages: list[Outage]
    private: bool | None = None
    """None if the store had no record of it."""


class StoredLog(NamedTuple):
    name: str
    entries: Sequence[Entry]


class HashField(Struct, forbid_unknown_fields=True):
    """One field of a hash that is no log: such as an edition or what bots learnt."""

    key: str
    field: str
    value: bytes


Item: TypeAlias = StoredLog | HashField | Message


class _LogLine(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A table's has its id as `table`. Any other has its `kind` and `id`."""

    table: str = ""
    kind: str = keys.TABLE
    id: str = ""
    log: list[tuple[EntryId, Raw]]
    crc32: int


class _MessageLine(Struct, forbid_unknown_fields=True):
    news: Message


class _End(Struct, forbid_unknown_fields=True):
    tables: int
    sha256: str


def write_backup(shared: Shared, items: Iterable[Item], version: int = VERSION) -> Iterator[bytes]:
    """The file, a line at a time."""
    digest, tables = sha256(), 0

    def line(value: Struct) -> bytes:
        text = encode(value) + b"\n"
        digest.update(text)
        return text

    yield line(Header(FORMAT, version))
    yield line(shared)
    for item in items:
        if isinstance(item, StoredLog):
            log = _log_line(item)
            tables += bool(log.table)
            yield line(log)
        else:
            yield line(_MessageLine(item) if isinstance(item, Message) else item)
    yield line(_End(tables, digest.hexdigest()))


def _log_line(stored: StoredLog) -> _LogLine:
    kind, id = keys.kind_and_id(stored.name)
    log = [(entry.id.decode(), _pack(entry.record)) for entry in stored.entries]
    if kind == keys.TABLE:
        return _LogLine(table=id, log=log, crc32=_crc(*stored))
    return _LogLine(kind=kind, id=id, log=log, crc32=_crc(*stored))


def open_backup(path: Path) -> TextIO:
    return path.open(encoding="utf-8-sig", errors="surrogateescape")


class BackupReader:
    """It holds one item at a time. The file is known to be whole only once `items` has ended."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._number = 0
        self._digest = sha256()
        self.version = self._read_header()
        self.shared = self._parse(self._next_line(), Shared)
        self.tables = 0

    @property
    def checksum(self) -> str:
        return self._digest.hexdigest()

    def items(self) -> Iterator[Item]:
        checksum = self.checksum
        while not (line := self._next_line()).startswith(b'{"tables"'):
            yield self._item(line)
            checksum = self.checksum
        end = self._parse(line, _End)
        if end.tables != self.tables:
            why = f"it counts {end.tables} tables, but the file has {self.tables}"
            raise bad_line(self._number, why)
        if end.sha256 != checksum:
            raise bad_line(self._number, "the checksum does not match, so the file was changed")
        if self._read_line():
            raise bad_line(self._number, "it comes after the backup's last line")

    def _read_line(self, most: int = -1) -> bytes:
        """The next line that is not blank, or nothing at the end."""
        blank = 0
        while text := self._file.readline(most):
            if line := text.strip().encode(errors="surrogateescape"):
                self._number += blank + 1
                self._digest.update(line + b"\n")
                return line
            blank += 1
        return b""

    def _next_line(self) -> bytes:
        if line := self._read_line():
            return line
        raise bad_line(self._number, "the file is cut short after it; the checksum is missing")

    def _parse(self, line: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(line, type=kind)
        except _UNREADABLE as error:
            why = f"it is damaged or cut short ({str(error)[:200]})"
            raise bad_line(self._number, why) from None

    def _read_header(self) -> int:
        line = self._read_line(_LONGEST_HEADER)
        if b'"tabletop-game"' in line:
            raise bad_line(self._number, "this is one game, not a backup. Use tabletop import")
        header = self._parse(line, Header) if FORMAT.encode() in line else None
        if header is None or header.format != FORMAT:
            why = f'this is not a Tabletop backup, which is UTF-8 and starts {{"format":"{FORMAT}"'
            raise bad_line(self._number or 1, why)
        if not 1 <= header.version <= VERSION:
            why = f"the format is version {header.version}; this Tabletop reads up to {VERSION}"
            raise bad_line(self._number, why)
        return header.version

    def _item(self, line: bytes) -> Item:
        if line.startswith(b'{"news"'):
            return self._parse(line, _MessageLine).news
        if not line.startswith(b'{"key"'):
            return self._log(line)
        kept = self._parse(line, HashField)
        if kept.key not in keys.HASHES:
            raise bad_line(self._number, "it names a key that no backup holds")
        return kept

    def _log(self, line: bytes) -> StoredLog:
        read = self._parse(line, _LogLine)
        name = keys.log_name(read.kind, read.table or read.id)
        try:
            entries = [Entry(id.encode(), _unpack(bytes(raw))) for id, raw in read.log]
        except ValueError:
            entries = []
        if not entries or _crc(name, entries) != read.crc32:
            raise bad_line(self._number, f"the {read.kind[:20]} on it does not match its checksum")
        ids = [tuple(map(int, id.split("-"))) for id, _ in read.log]
        if not all(earlier < later for earlier, later in pairwise([(0, 0), *ids])):
            raise bad_line(self._number, "the log's entries are out of order")
        self.tables += bool(read.table)
        return StoredLog(name, entries)


def _pack(record: bytes) -> Raw:
    """A sound record as itself, and any other in base64, so that every byte is kept."""
    try:
        is_sound = record.startswith(b"{") and encode(msgspec.json.decode(record)) == record
    except _UNREADABLE:
        is_sound = False
    return Raw(record if is_sound else b'"%b"' % b64encode(record))


def _unpack(raw: bytes) -> bytes:
    return b64decode(raw[1:-1], validate=True) if raw.startswith(b'"') else raw


def _crc(name: str, entries: Sequence[Entry]) -> int:
    return crc32(b"\n".join([name.encode(), *(part for entry in entries for part in entry)]))
