"""What every form of deck list comes down to: so many of a name, in some part of the list."""

import re

from attrs import Factory, define, frozen

from tabletop import SetupError

MAIN, SIDEBOARD, MAYBEBOARD, TOKENS = "main", "sideboard", "maybeboard", "tokens"
ZONES = {
    name: zone
    for zone, names in {
        MAIN: "main, mainboard, main board, maindeck, main deck, deck, decklist, deck list, "
        "commander, commanders, command zone, oathbreaker, signature spell",
        SIDEBOARD: "sideboard, side board, side, sb, companion, companions",
        MAYBEBOARD: "maybeboard, maybe board, maybe, considering, wishlist",
        TOKENS: "token, tokens, tokens & extras",
    }.items()
    for name in names.split(", ")
}
"""The part of a list that each heading, in lower case, stands for."""
MAX_LINES = 10_000
"""Blank lines and comments aside. It bounds the work, and the report, for a list of faults."""

_COUNT = re.compile(r"([0-9]{1,9})(?:[.,]0{1,9})? ?[x×]?", re.IGNORECASE)
_TOKEN_SET = re.compile("t[a-z0-9]{3}", re.IGNORECASE)


@frozen
class Entry:
    line: int
    count: int
    name: str
    zone: str = MAIN


@define
class Listing:
    """A list as it is being read."""

    entries: list[Entry] = Factory(list)
    notes: list[str] = Factory(list)
    faults: list[tuple[int, str]] = Factory(list)

    def add(self, line: int, count: str, name: str, zone: str) -> None:
        """Add a row whose count is still as it was written."""
        check_length(len(self.entries))
        if not name.strip():
            self.fault(line, "there is a count but no name.")
        elif match := _COUNT.fullmatch(count.strip()):
            self.entries.append(Entry(line, int(match[1]), name.strip(), zone))
        else:
            self.fault(line, f"the count must be a whole number, not {quoted(count)}.")

    def fault(self, line: int, reason: str) -> None:
        check_length(len(self.faults))
        self.faults.append((line, reason))


def check_length(lines_read: int) -> None:
    if lines_read >= MAX_LINES:
        raise SetupError("deck", f"The list has more than {MAX_LINES:,} lines.")


def is_token_set(code: str) -> bool:
    """Scryfall, and the sites built on it, file a set's tokens under its code with T in front."""
    return bool(_TOKEN_SET.fullmatch(code.strip()))


def quoted(text: str) -> str:
    """Someone's text, cut short and safe to show in a message."""
    shown = "".join(each if each.isprintable() else "\ufffd" for each in text[:60])
    return f"“{shown}{'…' if len(text) > 60 else ''}”"
