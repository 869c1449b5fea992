"""The parts of a list, and the headings that people give them."""

import re

from rapidfuzz.distance import OSA

from .catalogue import fold

MAIN, SIDEBOARD, MAYBEBOARD, TOKENS = "main", "sideboard", "maybeboard", "tokens"
COMMANDERS = ("commander", "commanders", "command zone", "oathbreaker", "signature spell")
ZONES = dict.fromkeys(COMMANDERS, MAIN) | {
    name: zone
    for zone, names in {
        MAIN: "main, mainboard, main board, maindeck, main deck, md, deck, decklist, deck list",
        SIDEBOARD: "sideboard, sideboards, sideboarded, side board, side deck, sidedeck, side, sb, "
        "companion, companions, wishboard",
        MAYBEBOARD: "maybeboard, maybe board, maybe, maybes, considering, wishlist, wish list, "
        "acquire, acquireboard, scratchpad",
        TOKENS: "token, tokens, tokens & extras",
    }.items()
    for name in names.split(", ")
}
"""The part of a list that each heading, in lower case, stands for."""

_LONGEST = 80
_FILLER = re.compile(r"\b(?:cards?|list|my|the|is|in|optional|section|count|qty|quantity)\b")
_OUTSIDE = re.compile(r"\b(?:side ?board|maybe ?board|considering|^tokens)\b")
_TYPE = (
    "(?:(?:other|basic|nonbasic) )?(?:artifacts?|battles?|creatures?|enchant(?:ment)?s?|instants?"
    r"|interrupts?|lands?|others?|planeswalkers?|sorc(?:ery|eries|\.)|spells?|summons?)"
)
_TYPES = re.compile(rf"{_TYPE}(?:(?: and | & | ?[,/+] ?){_TYPE})?(?: cards| spells)?")
_TOKEN_SET = re.compile("t[a-z0-9]{3}", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|cards?|count|deck|main|size|price|cost|value|unique|distinct"
    r"|number|of|in|[0-9.,]++|[$€£]|usd|eur|tix|[ :=()/|;-])++",
    re.IGNORECASE,
)


def zone_named(heading: str) -> str | None:
    """The part that a heading such as "Sideboard cards" names, with no guessing."""
    words = re.sub("[-_.:!]", " ", fold(heading[:_LONGEST]))
    return ZONES.get(words) or ZONES.get(" ".join(_FILLER.sub("", words).split()))


def zone_misspelt(heading: str) -> str | None:
    """The part whose name is a slip or two away. A short name is near too many other words."""
    words = " ".join(_FILLER.sub("", fold(heading[:_LONGEST])).split())
    slips, zone = min(
        (OSA.distance(words, name) - (len(name) > 8), zone)
        for name, zone in ZONES.items()
        if len(name) > 5
    )
    return zone if slips <= 1 else None


def zone_mentioned(heading: str) -> str | None:
    """The part that a longer heading, such as "Sideboard against control", speaks of."""
    found = _OUTSIDE.search(heading.lower())
    return ZONES[found[0]] if found else None


def is_type_heading(heading: str) -> bool:
    return bool(_TYPES.fullmatch(heading.lower()))


def is_token_set(code: str) -> bool:
    """Scryfall, and the sites built on it, file a set's tokens under its code with T in front."""
    return bool(_TOKEN_SET.fullmatch(code.strip()))


def is_total(text: str) -> bool:
    """Whether a line sums the list up, as "60 cards total" and "Price: $12" do."""
    has_word = re.search("total|sum|cards|count|size|price|cost|value", text.lower())
    return bool(has_word and _TOTAL.fullmatch(text))
