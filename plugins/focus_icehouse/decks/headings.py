"""The lines of a text list that start a part of it, or a group of cards within one."""

import re

from attrs import frozen

from .card_line import is_counted
from .catalogue import Catalogue
from .zones import is_type_heading, zone_mentioned, zone_misspelt, zone_named

ABOUT = "about"
_OTHER_PARTS = dict.fromkeys(("about", "metadata", "shop", "quest", "duel"), ABOUT)
_OTHER_PARTS |= dict.fromkeys(
    ("avatar", "planes", "schemes", "attractions", "stickers"), "extra decks"
)
_HEADING = re.compile(
    r"(?P<open>[\[(<])?(?:[0-9]{1,4} )?(?P<words>[^:()\[\]<>]{1,40}+)[\])>]?"
    r"(?P<mark>:? ?[(\[][^()\[\]]{1,30}[)\]]:?|: ?(?:[0-9]{1,4}(?: cards?)?)?)?"
)
_SIZE_OR_COLON = re.compile(r":? ?[(\[][0-9]{1,4}(?: cards?)?[)\]]:?|: ?[0-9]{0,4}(?: cards?)?")
_TRAILING_COUNT = re.compile("[,; ]+(?:[-–—] |x)?[0-9]{1,4}(?: cards?)?$")


@frozen
class Heading:
    words: str
    zone: str | None = None
    """None for a group of cards, such as "Lands" or "Ramp"."""
    is_guess: bool = False


def read_heading(text: str, cards: Catalogue, is_comment: bool = False) -> Heading | None:
    parts = _HEADING.fullmatch(text.lower().strip("-=*~_/#. ")) if len(text) < 80 else None
    if parts is None:
        return None
    words = _TRAILING_COUNT.sub("", parts["words"].strip())
    is_marked = bool(parts["open"] or _SIZE_OR_COLON.fullmatch(parts["mark"] or ""))
    is_card = bool(cards.find(words)) and not is_comment
    if (zone := _OTHER_PARTS.get(words) or zone_named(words)) and (is_marked or not is_card):
        return Heading(words, zone)
    if is_type_heading(words) or is_type_heading(words + "."):
        return Heading(words)
    if is_counted(text) or (is_card and not text.endswith(":")):
        return None
    if zone := zone_misspelt(words):
        return Heading(words, zone, is_guess=True)
    if is_marked and not is_comment:
        return Heading(words, zone_mentioned(words), is_guess=True)
    return None
