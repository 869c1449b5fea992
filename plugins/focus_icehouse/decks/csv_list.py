"""Lists as a table with a row of headings, from a collection site or a spreadsheet."""

import csv
from collections.abc import Sequence
from itertools import islice

from .entries import MAIN, SIDEBOARD, TOKENS, ZONES, Listing, is_token_set

_HEADINGS = {
    "name": ("name", "card name", "cardname", "card"),
    "count": ("count", "quantity", "qty", "amount", "copies"),
    "set": ("set code", "edition code", "edition", "set"),
    "zone": ("board", "section", "zone", "category"),
    "is_sideboard": ("sideboard", "sideboarded"),
}
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20
_MAX_HEADER = 2000


def read_csv(lines: Sequence[str]) -> Listing | None:
    """None if no row near the top is a row of headings."""
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for number, line in islice(filled, _TITLE_ROWS):
        for separator in _SEPARATORS:
            if separator not in line:
                continue
            header = next(csv.reader([line[:_MAX_HEADER]], delimiter=separator))
            columns = _columns(header)
            if "name" in columns:
                return _read_rows(lines, number, separator, header)
            if "count" in columns:
                return Listing(faults=[(number, "these headings have no Name among them.")])
    return None


def _columns(header: Sequence[str]) -> dict[str, int]:
    cells = [cell.replace("_", " ").strip(' "').lower() for cell in header]
    return {
        column: cells.index(name)
        for column, names in _HEADINGS.items()
        for name in reversed(names)
        if name in cells
    }


def _read_rows(lines: Sequence[str], top: int, separator: str, header: list[str]) -> Listing:
    listing, columns = Listing(), _columns(header)
    if "count" not in columns:
        listing.notes.append("There is no Count or Quantity column, so each row is one card.")
    body = (line + "\n" for line in lines[top:])
    rows = csv.reader(body, delimiter=separator, skipinitialspace=True)
    line = top + 1
    try:
        for row in rows:
            cells = {key: row[at].strip() if at < len(row) else "" for key, at in columns.items()}
            if any(cell.strip() for cell in row[len(header) :]):
                advice = "A name with the separator in it must be between quotes."
                listing.fault(line, f"it has more cells than there are headings. {advice}")
            elif (cells["name"] or cells.get("count")) and row != header:
                listing.add(line, cells.get("count", "1"), cells["name"], _zone(cells))
            line = top + rows.line_num + 1
    except csv.Error:
        listing.fault(line, "a cell is too long. Is a closing quote missing?")
    return listing


def _zone(cells: dict[str, str]) -> str:
    if is_token_set(cells.get("set", "")):
        return TOKENS
    if cells.get("is_sideboard", "").lower() in ("yes", "true", "1"):
        return SIDEBOARD
    return ZONES.get(cells.get("zone", "").lower(), MAIN)
