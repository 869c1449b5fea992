"""One line of a text list, such as `4x Lightning Bolt (M11) 149 *F* [Burn]`."""

import re

from .catalogue import Catalogue
from .entries import MAYBEBOARD, SIDEBOARD, TOKENS, ZONES, Entry, is_token_set

MAX_LENGTH = 500
"""The patterns here are only ever run on this much text."""

_ZONE_MARK = re.compile(r"(sb|sideboard|commander|companion): ?", re.IGNORECASE | re.ASCII)
_BULLET = re.compile(r"[-*•] ")
_COUNT_FIRST = re.compile(
    r'"?[x×]?(?P<count>[0-9]{1,9})[x×]?"?(?: ?[,;] ?| )(?P<rest>.+)', re.IGNORECASE
)
_COUNT_LAST = re.compile(r'(?P<rest>.+?)(?: [x×] ?|[,;] ?"?)(?P<count>[0-9]{1,4})"?', re.IGNORECASE)
_SET_FIRST = re.compile(r"\[[^\]]{0,30}\] ?")
_EXTRAS = re.compile(r" [(\[*^#<]| //|\+?\|")
"""Where a set, a collector number, a finish, a category, a tag or a comment starts."""
_SET = re.compile(r"\((\w+)\)")
_CATEGORIES = re.compile(r"\[([^\[\]]*)\]")
DESCRIBED = re.compile(r"(?P<name>[^{}]+)\{(?P<words>[^{}]*)\}")


def is_counted(text: str) -> bool:
    return bool(_ZONE_MARK.match(text) or _COUNT_FIRST.match(text))


def read_card_line(line: int, text: str, zone: str, cards: Catalogue) -> Entry:
    if mark := _ZONE_MARK.match(text):
        text, zone = text[mark.end() :], ZONES[mark[1].lower()]
    elif mark := _BULLET.match(text):
        text = text[mark.end() :]
    count = 1
    # A few names start with a number.
    if not cards.find(text) and (parts := _COUNT_FIRST.match(text) or _COUNT_LAST.fullmatch(text)):
        count, text = int(parts["count"]), parts["rest"]
    if mark := _SET_FIRST.match(text):
        text = text[mark.end() :]
    name = _name_in(text, cards)
    if text.lower().startswith(("x ", "× ")) and not cards.find(name):  # as in "4 x Forest"
        text = text[2:]
        name = _name_in(text, cards)
    return Entry(line, count, name, _zone_in(text[len(name) :]) or zone)


def _name_in(text: str, cards: Catalogue) -> str:
    """The start of the text that names the card. Some names hold brackets or slashes themselves."""
    if DESCRIBED.fullmatch(text):
        return text
    starts = [text[: extra.start()] for extra in _EXTRAS.finditer(text)][:3]
    names = [text, *reversed(starts)]
    return next((name for name in names if cards.find(name)), names[-1])


def _zone_in(extras: str) -> str | None:
    """The part of the list that a line's set or Archidekt categories move it to."""
    if (code := _SET.search(extras)) and is_token_set(code[1]):
        return TOKENS
    if categories := _CATEGORIES.search(extras.lower()):
        zone = ZONES.get(re.split("[{,;]", categories[1])[0])
        if zone in (SIDEBOARD, MAYBEBOARD, TOKENS):
            return zone
        if "{nodeck}" in categories[1]:
            return MAYBEBOARD
    return None
