"""Names and other lines as people type them: cleaning them, and telling which look alike."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import regex

from .limits import MAX_NAME_LENGTH, one_line
from .refusals import Refused

MAX_MARKS = 5
"""On one letter. Burmese needs five, and a taller stack prints over other lines."""

_BLANK = r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]"
_SHAPING = r"[\p{Join_Control}\p{Variation_Selector}\p{Block=Tags}\p{Bidi_Control}]"
"""Invisible, but Persian and emoji are spelt with them."""
_INVISIBLE = regex.compile(_BLANK)
_NEEDLESS = regex.compile(rf"(?!{_SHAPING}){_BLANK}")
_STACKED = regex.compile(rf"[\p{{Mn}}\p{{Me}}]{{{MAX_MARKS + 1}}}")
_INK = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_TAG = regex.compile(r"#\w{4}$")


def clean_line(typed: str, field: str, most: int) -> str:
    """Typed text as one tidy line. It is refused if empty, unprintable or longer than `most`."""
    line = one_line(unicodedata.normalize("NFC", typed), field, most)
    if not is_visible(line):
        raise Refused("bad-field", f"The {field} has nothing that can be seen.", field)
    if _STACKED.search(unicodedata.normalize("NFD", _INVISIBLE.sub("", line))):
        raise Refused("bad-field", f"The {field} stacks too many accents on one letter.", field)
    return one_line(unicodedata.normalize("NFC", _NEEDLESS.sub("", line)), field, most)


def clean_name(typed: str, bot_names: Iterable[str]) -> str:
    name = clean_line(typed, "name", MAX_NAME_LENGTH)
    if skeleton(name) in map(skeleton, bot_names):
        raise Refused("bad-field", f"“{name}” is the name of one of this server's bots.", "name")
    return name


def is_visible(text: str) -> bool:
    return bool(_INK.search(_INVISIBLE.sub("", text)))


@lru_cache(maxsize=4096)
def skeleton(name: str) -> str:
    """Names that could be taken for each other have the same one, after Unicode's UTS #39.

    >>> skeleton("Kim") == skeleton("K\u0456m\u200b") == skeleton("KIM #3f9a") != skeleton("Tim")
    True
    """
    plain = _TAG.sub("", unicodedata.normalize("NFKD", _INVISIBLE.sub("", name)))
    latin = "".join(map(_as_latin, plain)).casefold().replace("rn", "m")
    bare = regex.sub(r"[\p{P}\p{Z}]", "", latin) or latin
    return "".join(map(_as_latin, bare)).lower().translate(_ASCII_TWINS)


_ASCII_TWINS = str.maketrans("i1|0", "lllo")


def _as_latin(character: str) -> str:
    if character.isascii():
        return character
    # Its tables take 10 MB, which a server whose names are all ASCII does without.
    from confusable_homoglyphs.confusables import is_confusable

    found = is_confusable(character)
    twins = [twin["c"] for twin in found[0]["homoglyphs"]] if found else []
    return str(min([character, *twins], key=lambda twin: (not twin.isascii(), twin)))
