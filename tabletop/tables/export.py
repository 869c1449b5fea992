"""A game as JSON Lines: a header, one line a commit, and a count with a checksum."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

import msgspec
from attrs import evolve

from . import events as e
from .commits import Record, encode, record_of
from .copies import require_copyable
from .log import Log
from .reading import read_json
from .refusals import Refused

FORMAT = "tabletop-game"
FORMAT_VERSION = 1
_LONGEST_LINE = 1_000_000
_PRIVATE = (
    e.AutoSet, e.Declined, e.HostKeyAdded, e.KeyAdded, e.KeysRevoked, e.LineHidden, e.MetadataSet,
    e.PersonReplaced, e.ProfileChanged, e.Reminded, e.Said, e.SeatReserved,
)  # fmt: skip
"""These belong to this server's people, and not to the game."""


def write_game(log: Log) -> bytes:
    require_copyable(log.table)
    commits = [msgspec.to_builtins(record) for record in _public_records(log)]
    lines = [{"format": FORMAT, "version": FORMAT_VERSION}, *commits]
    lines.append({"commits": len(commits), "sha256": _checksum(lines)})
    return b"".join(encode(line) + b"\n" for line in lines)


def read_game(text: str) -> Iterator[tuple[int, Record]]:
    """Each record with its line number.

    The checksum is compared last, so that a reader can first name the very line that is wrong.
    """
    # Not `splitlines`, which also breaks at characters that a name may hold.
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = ((number, row.strip()) for number, row in enumerate(rows, 1) if row.strip())
    number, row = next(lines, (1, ""))
    values = [_header(number, row)]
    for number, row in lines:
        # A line is read without a pause. The first commit holds the options, which may be long.
        if len(row) > _LONGEST_LINE * (5 if len(values) == 1 else 1):
            raise bad_line(number, "it is too long to be a commit")
        value = _parse(number, row)
        if "sha256" in value:
            _check_end(number, value, values)
            for extra, _ in lines:
                raise bad_line(extra, "it comes after the game's last line")
            return
        values.append(value)
        try:
            record = msgspec.convert(value, Record)
        except msgspec.ValidationError as error:
            raise bad_line(number, f"it is not a commit ({str(error)[:200]})") from None
        yield number, record
    raise bad_line(number, "the file is cut short after it; the count and checksum are missing")


def bad_line(number: int, why: str) -> Refused:
    return Refused("bad-file", f"Line {number}: {why.rstrip('.')}.", "file")


def _public_records(log: Log) -> Iterator[Record]:
    """A commit that was all private stays as a bare time, so that versions keep their numbers."""
    for before, change, table in zip(log.tables, log.changes[1:], log.tables[1:], strict=False):
        if before.status == "finished":
            return
        events = tuple(event for event in change.events if not isinstance(event, _PRIVATE))
        is_private = bool(change.events) and isinstance(change.events[0], _PRIVATE)
        public = evolve(change, events=events, seat=None if is_private else change.seat)
        yield record_of(public, log.game, table.time)


def _checksum(values: Iterable[Any]) -> str:
    lines = (msgspec.json.encode(value, order="sorted") + b"\n" for value in values)
    return sha256(b"".join(lines)).hexdigest()


def _parse(number: int, row: str) -> dict[str, Any]:
    try:
        value = read_json(row)
    except ValueError as error:
        raise bad_line(number, f"it is damaged or cut short ({error})") from None
    if not isinstance(value, dict):
        raise bad_line(number, "it is not a JSON object")
    return value


def _header(number: int, row: str) -> dict[str, Any]:
    header = _parse(number, row) if f'"{FORMAT}"' in row else {}
    if header.get("format") != FORMAT:
        raise bad_line(number, f'this is not a Tabletop game, which starts {{"format":"{FORMAT}"')
    if header.get("version") != FORMAT_VERSION:
        version = repr(header.get("version"))[:20]
        raise bad_line(number, f"the format is version {version}; this server reads version 1")
    return header


def _check_end(number: int, end: dict[str, Any], values: list[Any]) -> None:
    if end.get("commits") != len(values) - 1 or len(values) == 1:
        counted = repr(end.get("commits"))[:20]
        raise bad_line(number, f"it counts {counted} commits, but the file has {len(values) - 1}")
    if end["sha256"] != _checksum(values):
        raise bad_line(number, "the checksum does not match, so the file was changed or damaged")
