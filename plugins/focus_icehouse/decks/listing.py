"""What every form of deck list comes down to: so many of a name, in some part of the list."""

import re
import time
from collections.abc import Callable, Mapping, Sequence

from attrs import Factory, define, frozen

from tabletop import Remark, SetupError

from .zones import MAIN

MAX_LINES = 10_000
"""Blank lines and comments aside. It bounds the work, and the report, for a list of faults."""
MAX_SECONDS = 0.6
"""Of processor time, to read the lines. It leaves room in the 1.2 s that `prepare` is allowed."""
MAX_NAMED = 20
"""How many things of one kind a note names."""

_COUNT = re.compile(r"[x×]?([0-9]{1,9})(?:[.,]0{1,9})? ?[x×]?", re.IGNORECASE)


@frozen
class CardLine:
    line: int
    count: int
    name: str
    zone: str = MAIN


@define
class Listing:
    """A list as it is being read."""

    card_lines: list[CardLine] = Factory(list)
    guesses: list[Remark] = Factory(list)
    faults: list[Remark] = Factory(list)
    skipped_lines: list[str] = Factory(list)
    """Comments, totals and the like."""
    skipped_text: list[str] = Factory(list)
    """Prices and the like, on the lines of cards."""
    escape: Callable[[str], str] = str
    """How a name is written in this form of list."""
    _deadline: float = Factory(lambda: time.thread_time() + MAX_SECONDS)

    @property
    def is_late(self) -> bool:
        return time.thread_time() > self._deadline

    def check_time(self, line: int) -> None:
        """A megabyte of awkward lines can take seconds, and other tables wait meanwhile."""
        if self.is_late:
            self.fault(line, "the list is too long to read to its end. Keep only the deck in it.")
            raise TooSlow(self)

    def add(self, line: int, count: str, name: str, zone: str) -> None:
        """Add a card whose count is still as it was written."""
        check_length(len(self.card_lines))
        number = read_count(count)
        if not name.strip():
            self.fault(line, "there is a count but no name.")
        elif number is None:
            self.fault(line, f"the count must be a whole number, not {quoted(count)}.")
        else:
            self.card_lines.append(CardLine(line, number, name.strip(), zone))

    def fault(self, line: int, reason: str) -> None:
        check_length(len(self.faults))
        self.faults.append(Remark("deck", line, reason))

    def guess(
        self, line: int, text: str, found: str = "", others: Mapping[str, str] | None = None
    ) -> None:
        """Say how a line was read. `others` are ways to write `found` if that was not meant."""
        self.guesses.append(Remark("deck", line, text, found, others))


class TooSlow(Exception):
    """Reading has stopped. The listing holds the lines so far, and a fault that says so."""

    def __init__(self, listing: Listing) -> None:
        self.listing = listing


def read_count(text: str) -> int | None:
    match = _COUNT.fullmatch(text.strip())
    return int(match[1]) if match else None


def check_length(lines_read: int) -> None:
    if lines_read >= MAX_LINES:
        raise SetupError("deck", f"The list has more than {MAX_LINES:,} lines.")


def quoted(text: str) -> str:
    """Someone's text, cut short and safe to show in a message."""
    start = text[:60].replace("\t", " ")
    shown = "".join(each if each.isprintable() else "\ufffd" for each in start)
    return f"“{shown}{'…' if len(text) > 60 else ''}”"


def first_few(texts: Sequence[str]) -> str:
    return ", ".join(texts[:MAX_NAMED]) + " and more" * (len(texts) > MAX_NAMED)
