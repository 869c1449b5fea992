"""Lists as a table with a row of headings, from a collection site, a spreadsheet or Markdown."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from io import StringIO
from itertools import islice

from attrs import frozen

from .card_line import MAX_LENGTH
from .listing import Listing, check_length, quoted, read_count
from .markup import without_markup
from .zones import (
    COMMANDERS,
    MAIN,
    TOKENS,
    is_token_set,
    is_total,
    is_type_heading,
    zone_misspelt,
    zone_named,
)

_HEADINGS = {
    "name": ("name", "card name", "cardname", "card", "cards", "card title", "title"),
    "count": ("count", "quantity", "qty", "amount", "copies", "quantityx", "total qty", "qnt"),
    "set": ("set code", "set id", "edition code", "edition", "set"),
    "set name": ("set name", "edition name", "edition", "set"),
    "board": ("board", "board type", "section", "zone", "deck section", "location", "pile"),
    "category": ("category", "categories"),
}
_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "wahr", "vrai")
_NO = ("no", "n", "false", "0", "", "-", "falsch", "faux")
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20
_MAX_HEADER = 2000
_RULE = re.compile(r"[-:|+= ]+")


@frozen
class _Row:
    line: int
    cells: dict[str, str]
    """By the keys of `_HEADINGS`."""
    by_zone: list[tuple[str, str]]
    """The cells under headings such as "Maybeboard", each a yes, a no or a count."""


def read_csv(lines: Sequence[str]) -> Listing | None:
    """None if no row near the top is a row of headings."""
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for number, line in islice(filled, _TITLE_ROWS):
        for separator in filter(line.__contains__, _SEPARATORS):
            header = next(csv.reader([line[:_MAX_HEADER]], delimiter=separator))
            columns = _columns(header)
            # "Title, Burn" may just as well be a line above the list.
            is_title = "name" in columns and _plain(header[columns["name"]]) == "title"
            if "name" in columns and ("count" in columns or not is_title):
                return _read_table(lines, number, separator, header)
            if "count" in columns:
                listing = Listing()
                listing.fault(number, "these headings have no Name among them.")
                return listing
    return None


def _plain(heading: str) -> str:
    return heading.replace("_", " ").strip(' "*.:?').lower()


def _columns(header: Sequence[str]) -> dict[str, int]:
    cells = [_plain(cell) for cell in header]
    return {
        column: cells.index(name)
        for column, names in _HEADINGS.items()
        for name in reversed(names)
        if name in cells
    }


def _read_table(lines: Sequence[str], top: int, separator: str, header: list[str]) -> Listing:
    listing = Listing(escape=partial(_as_cell, separator))
    listing.skipped_lines += filter(None, (line.strip(",;\t ") for line in lines[: top - 1]))
    rows = list(_rows(lines, top, separator, header, listing))
    boards = {row.cells.get("board", "").lower() for row in rows}
    names_main = any(zone_named(board) == MAIN for board in boards.difference(COMMANDERS))
    counted = {part for row in rows for part, cell in row.by_zone if (read_count(cell) or 0) > 1}
    if MAIN in counted:
        counted = {part for part, _ in rows[0].by_zone}
    zone, guessed = MAIN, set()
    for row in rows:
        listing.check_time(row.line)
        name, board = row.cells["name"], row.cells.get("board", "")
        if not row.cells.get("count") and (zone_named(name) or is_type_heading(name)):
            zone = zone_named(name) or zone
            continue
        placed = _board(board, names_main)
        if board and not (zone_named(board) or is_type_heading(board) or board in guessed):
            guessed.add(board)
            fate = "played with" if placed == MAIN else "left out"
            listing.guess(row.line, f"the cards marked {quoted(board)} were {fate}.")
        _add(row, _marked(row) or (zone if placed == MAIN else placed), counted, listing)
    if "count" not in _columns(header) and MAIN not in counted:
        listing.guess(top, "there is no Count or Quantity column, so each row is one card.")
    return listing


def _as_cell(separator: str, name: str) -> str:
    cell = StringIO()
    csv.writer(cell, delimiter=separator, lineterminator="").writerow([name])
    return cell.getvalue()


def _rows(
    lines: Sequence[str], top: int, separator: str, header: list[str], listing: Listing
) -> Iterator[_Row]:
    columns = _columns(header)
    zones = {zone: at for at, cell in enumerate(header) if (zone := _column_zone(_plain(cell)))}
    body = (line + "\n" for line in lines[top:])
    rows = csv.reader(body, delimiter=separator, skipinitialspace=True)
    line, read = top + 1, 0
    try:
        for row in rows:
            listing.check_time(line)
            if any(row) and row != header and not _RULE.fullmatch("".join(row)):
                check_length(read)
                read += 1
                padded = [cell.strip() for cell in row] + [""] * (len(header) - len(row))
                cells = {key: _unmarked(padded[at]) for key, at in columns.items()}
                said = " ".join(filter(None, padded))
                if any(padded[len(header) :]):
                    advice = "A name with the separator in it must be between quotes."
                    listing.fault(line, f"it has more cells than there are headings. {advice}")
                elif is_total(cells["name"] or said) or not (cells["name"] or cells.get("count")):
                    listing.skipped_lines += [said] if said else []
                else:
                    yield _Row(line, cells, [(zone, padded[at]) for zone, at in zones.items()])
            line = top + rows.line_num + 1
    except csv.Error:
        listing.fault(line, "a cell is too long. Is a closing quote missing?")


def _unmarked(cell: str) -> str:
    is_marked = cell.startswith(("[", "*", "`")) and len(cell) <= MAX_LENGTH
    return without_markup(cell) if is_marked else cell


def _column_zone(heading: str) -> str | None:
    # These hold a deck's name, or say which card leads it.
    if heading in ("deck", "decklist", "deck list", *COMMANDERS):
        return None
    return zone_named(heading.removeprefix("is"))


def _board(board: str, names_main: bool) -> str:
    """Where some rows are marked as the main deck, those with another mark are not in it."""
    if not board or is_type_heading(board):
        return MAIN
    other = f"cards marked {quoted(board)}" if names_main else MAIN
    return zone_named(board) or zone_misspelt(board) or other


def _marked(row: _Row) -> str | None:
    """The part outside the main deck that the row's set or category puts it in."""
    if is_token_set(row.cells.get("set", "")) or row.cells.get("set name", "").endswith(" Tokens"):
        return TOKENS
    zone = zone_named(re.split("[,;{]", row.cells.get("category", ""))[0])
    return None if zone == MAIN else zone


def _add(row: _Row, zone: str, counted: set[str], listing: Listing) -> None:
    """`counted` are the parts whose columns hold counts. The others hold a yes or a no."""
    name, count = row.cells["name"], row.cells.get("count")
    for part, cell in row.by_zone:
        is_in = cell.lower() in _YES or zone_named(cell) == part
        if part in counted:
            if cell.lower() not in _NO:
                listing.add(row.line, cell, name, zone if part == MAIN else part)
        elif not is_in and cell.lower() not in _NO:
            listing.guess(row.line, f"{quoted(cell)} under “{part}” is not a yes or a no.")
        elif part == MAIN and not is_in and zone == MAIN:
            zone = "cards outside the main deck"
        elif part != MAIN and is_in:
            zone = part
    if MAIN not in counted and (count != "" or not counted):
        listing.add(row.line, "1" if count is None else count, name, zone)
