"""A whole store as JSON Lines: a header, the store's own values, a line a table, a checksum."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import pairwise
from typing import Annotated, TextIO, TypeVar
from zlib import crc32

import msgspec
from msgspec import Meta, Raw, Struct

from ..tables.clocks import Outage
from ..tables.commits import decode_record, encode
from ..tables.export import bad_line
from .store import Entry

FORMAT = "tabletop-backup"
VERSION = 1
_LONGEST_HEADER = 1000
_UNREADABLE = (ValueError, RecursionError)

T = TypeVar("T")
EntryId = Annotated[str, Meta(pattern=r"^[0-9]{1,20}-[0-9]{1,20}\Z")]


class Header(Struct):
    format: str
    version: int


class Shared(Struct, forbid_unknown_fields=True):
    """What a store holds besides its tables."""

    time: int
    """The moment from which no clock is charged."""
    secret: bytes | None
    seeded: bool
    outages: list[Outage]


class _TableLine(Struct, forbid_unknown_fields=True):
    table: str
    log: list[tuple[EntryId, Raw]]
    crc32: int


class _End(Struct, forbid_unknown_fields=True):
    tables: int
    sha256: str


def write_backup(shared: Shared, logs: Iterable[tuple[str, Sequence[Entry]]]) -> Iterator[bytes]:
    """The file, a line at a time."""
    digest, count = sha256(), 0

    def line(value: Struct) -> bytes:
        text = encode(value) + b"\n"
        digest.update(text)
        return text

    yield line(Header(FORMAT, VERSION))
    yield line(shared)
    for id, entries in logs:
        log = [(entry.id.decode(), _pack(entry.record)) for entry in entries]
        yield line(_TableLine(id, log, _crc(id, entries)))
        count += 1
    yield line(_End(count, digest.hexdigest()))


class BackupReader:
    """It holds one table at a time. The file is known to be whole only once `logs` has ended."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._number = 0
        self._digest = sha256()
        self._check_header()
        self.shared = self._parse(self._next_line(), Shared)

    @property
    def checksum(self) -> str:
        return self._digest.hexdigest()

    def logs(self) -> Iterator[tuple[str, list[Entry]]]:
        count, checksum = 0, self.checksum
        while not (line := self._next_line()).startswith(b'{"tables"'):
            yield self._table(line)
            count, checksum = count + 1, self.checksum
        end = self._parse(line, _End)
        if end.tables != count:
            raise bad_line(self._number, f"it counts {end.tables} tables, but the file has {count}")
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

    def _check_header(self) -> None:
        line = self._read_line(_LONGEST_HEADER)
        if b'"tabletop-game"' in line:
            raise bad_line(self._number, "this is one game, not a backup. Use tabletop import")
        header = self._parse(line, Header) if FORMAT.encode() in line else None
        if header is None or header.format != FORMAT:
            why = f'this is not a Tabletop backup, which is UTF-8 and starts {{"format":"{FORMAT}"'
            raise bad_line(self._number or 1, why)
        if header.version != VERSION:
            why = f"the format is version {header.version}; this Tabletop reads version {VERSION}"
            raise bad_line(self._number, why)

    def _table(self, line: bytes) -> tuple[str, list[Entry]]:
        read = self._parse(line, _TableLine)
        try:
            entries = [Entry(id.encode(), _unpack(bytes(raw))) for id, raw in read.log]
        except ValueError:
            entries = []
        if not entries or _crc(read.table, entries) != read.crc32:
            raise bad_line(self._number, "the table on it does not match its checksum")
        ids = [tuple(map(int, id.split("-"))) for id, _ in read.log]
        if not all(earlier < later for earlier, later in pairwise([(0, 0), *ids])):
            raise bad_line(self._number, "the table's entries are out of order")
        return read.table, entries


def _pack(record: bytes) -> Raw:
    """A sound record as itself, and any other in base64, so that every byte is kept."""
    try:
        is_sound = encode(decode_record(record)) == record
    except _UNREADABLE:
        is_sound = False
    return Raw(record if is_sound else b'"%b"' % b64encode(record))


def _unpack(raw: bytes) -> bytes:
    return b64decode(raw[1:-1], validate=True) if raw.startswith(b'"') else raw


def _crc(id: str, entries: Sequence[Entry]) -> int:
    return crc32(b"\n".join([id.encode(), *(part for entry in entries for part in entry)]))
