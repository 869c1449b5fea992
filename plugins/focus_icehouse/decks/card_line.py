"""One line of a text list, such as `4x Lightning Bolt (M11) 149 *F* [Burn]`."""

import csv
import re
from collections.abc import Iterator

from attrs import evolve, frozen

from .catalogue import Catalogue
from .listing import Listing, read_count
from .zones import MAIN, MAYBEBOARD, TOKENS, ZONES, is_token_set, zone_named

MAX_LENGTH = 500
"""The patterns here are only ever run on this much text."""

_ZONE_MARK = re.compile(r"(sb|sideboard|commander|companion): ?", re.IGNORECASE | re.ASCII)
_PRICE = (
    r"(?:(?:US|CA|AU|[CAR])?[$€£¥]|(?:usd|eur|gbp) ) ?[0-9]"
    r"|[0-9][0-9.,]*+ ?(?:[$€£¥](?![0-9])|(?:usd|eur|gbp|tix)\b)|[0-9]++[.,][0-9]{2}\b"
)
_PRINTING = r" [(\[*^#<]| //|\+?\|"
"""Where a set, a collector number, a finish, a category, a tag or a comment starts."""
_ASIDE = rf"\t| [-–—@=] | \{{|[,;:]? (?:{_PRICE})|[,;](?:{_PRICE})"
"""Where another cell, a few words, a mana cost or a price starts."""
_EXTRAS = re.compile(f"{_PRINTING}|{_ASIDE}", re.IGNORECASE)
_ASIDES = re.compile(rf"{_ASIDE}| //| # | \((?=[^)]* |{_PRICE})", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    r'["(\[]?[x×]?(?P<count>[0-9]{1,9})'
    r'(?:[x×]?[")\]]?(?: ?[,;:] ?| [-–—*×] |\s)|(?-i:[x×](?=[A-Z0-9])))',
    re.IGNORECASE,
)
_COUNT_LAST = re.compile(
    r'(?:(?P<times> [(\[]?[x×*] ?)|(?P<cell>[,;] ?"?)|(?P<bracket> [(\[])|: ?| [-–—=] |\s)'
    rf'(?P<count>[0-9]{{1,4}})(?P<x>[x×])?[")\]]?(?=$|{_EXTRAS.pattern})',
    re.IGNORECASE,
)
_PLAIN = re.compile(r"(?P<count>[0-9]{1,2})x? (?P<name>(?![xX] )[A-Za-z][A-Za-z' ]*)")
_SET_FIRST = re.compile(r"\[[^\]]{0,30}\] ?")
_SET = re.compile(r"\((\w+)\)")
_CATEGORIES = re.compile(r"\[([^\[\]]*)\]")
_MANA = re.compile(r"(?:\{[0-9WUBRGCXPS/]+\})+$")
DESCRIBED = re.compile(r"(?P<name>[^{}]+)\{(?P<words>[^{}]*)\}")


@frozen
class Parts:
    count: int | None
    name: str
    zone: str | None = None
    """The part of the list that the line itself puts the card in."""
    aside: str = ""
    """What else it says, other than which printing is meant."""


def is_counted(text: str) -> bool:
    return bool(_ZONE_MARK.match(text) or _COUNT_FIRST.match(text))


def ends_in_count(text: str) -> bool:
    return not is_counted(text) and bool(_COUNT_LAST.search(text))


def split_line(text: str, cards: Catalogue, counts_last: bool = False) -> Parts:
    """`counts_last` says that this list's habit is to put the count after the name."""
    # Most lines are of this form, and trying every other reading costs ten times as much.
    if not counts_last and (plain := _PLAIN.fullmatch(text)):
        return Parts(int(plain["count"]), plain["name"])
    if parts := _from_cells(text, cards):
        return parts
    zone = None
    if mark := _ZONE_MARK.match(text):
        text, zone = text[mark.end() :], ZONES[mark[1].lower()]
    # A few names start or end with a number, so the reading that finds the longest name wins.
    readings = [(count, *_name_in(rest, cards)) for count, rest in _readings(text, cards)]
    count, name, extras = max(
        (each for each in readings if cards.find(each[1])),
        key=lambda each: (counts_last and each[0] is not None, len(each[1])),
        default=readings[0],
    )
    aside = _ASIDES.search(extras)
    return Parts(
        1 if count is None and zone else count,
        name,
        _zone_in(extras) or zone,
        " ".join(extras[aside.start() :].split()).lstrip(",;:-–—@= ") if aside else "",
    )


def without_printings(listing: Listing, cards: Catalogue) -> Listing:
    """In a table or XML a name may hold a set or a finish too: "Plains (a)", "Shock - Foil"."""
    for at, each in enumerate(listing.card_lines):
        listing.check_time(each.line)
        if len(each.name) <= MAX_LENGTH and not cards.find(each.name):
            name, extras = _name_in(each.name, cards)
            if name != each.name and (cards.find(name) or _zone_in(extras)):
                listing.card_lines[at] = evolve(each, name=name, zone=_zone_in(extras) or each.zone)
                listing.skipped_text.append(each.name.replace(name, "", 1).strip())
    return listing


def _readings(text: str, cards: Catalogue) -> Iterator[tuple[int | None, str]]:
    """Each count that the line might give, with the rest of the line."""
    if first := _COUNT_FIRST.match(text):
        rest = text[first.end() :]
        yield int(first["count"]), rest
        if rest.lower().startswith("x "):  # as in "4 x Forest"
            yield int(first["count"]), rest[2:]
    for last in list(_COUNT_LAST.finditer(text))[:3]:
        before = text[: last.start()]
        # A bare number after a set is a collector number.
        is_plain = cards.find(before) or not _EXTRAS.search(before)
        if last["times"] or last["x"] or last["cell"] or is_plain:
            yield int(last["count"]), before + text[last.end() :]
    yield None, text


def _name_in(text: str, cards: Catalogue) -> tuple[str, str]:
    """The name, and what follows it. Some names hold brackets or slashes themselves."""
    if mark := _SET_FIRST.match(text):
        text = text[mark.end() :]
    if DESCRIBED.fullmatch(text) and not _MANA.search(text):
        return text.replace("\t", " "), ""
    starts = [text[: extra.start()] for extra in _EXTRAS.finditer(text)][:3]
    names = [text, *reversed(starts)]
    name = next((name for name in names if cards.find(name)), names[-1])
    return name.replace("\t", " "), text[len(name) :]


def _from_cells(text: str, cards: Catalogue) -> Parts | None:
    """A row of a table without headings, which has a count, a name and more, in any order."""
    bars = "|" if text.startswith("|") or " | " in text else ""
    for separator in filter(text.__contains__, f"\t{bars};,"):
        row = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        cells = [cell.strip() for cell in row if cell.strip()]
        counts = [at for at, cell in enumerate(cells) if read_count(cell) is not None]
        names = [at for at, cell in enumerate(cells) if cards.find(cell) and not zone_named(cell)]
        if not names and separator != ",":
            names = [at for at, cell in enumerate(cells) if re.match("[^0-9$€£]{3}", cell)]
        if len(cells) == 2 and re.match(_PRICE, cells[0]) and separator == "\t":
            return evolve(split_line(cells[1], cards), aside=cells[0])
        # A name may have commas of its own, and they are followed by a space.
        is_split_name = separator == "," and re.search(", [^0-9$€£]", text) and '"' not in text
        if not (counts and names) or is_split_name or is_counted(cells[0]):
            continue
        counted = max((at for at in counts if at < names[0]), default=counts[0])
        others = [cell for at, cell in enumerate(cells) if at not in (counted, names[0])]
        zone = next(filter(None, map(zone_named, others)), None)
        name, extras = _name_in(cells[names[0]], cards)
        return Parts(read_count(cells[counted]), name, _zone_in(extras) or zone, " ".join(others))
    return None


def _zone_in(extras: str) -> str | None:
    """The part of the list that a line's set, Archidekt categories or last word move it to."""
    if (code := _SET.search(extras)) and is_token_set(code[1]):
        return TOKENS
    if categories := _CATEGORIES.search(extras.lower()):
        zone = ZONES.get(re.split("[{,;]", categories[1])[0], MAIN)
        if zone != MAIN:
            return zone
        if "{nodeck}" in categories[1]:
            return MAYBEBOARD
    zone = ZONES.get(re.split(r"[\t(#]| - ", extras.lower())[-1].strip(" )"), MAIN)
    return None if zone == MAIN else zone
