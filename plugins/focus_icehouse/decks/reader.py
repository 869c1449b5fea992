"""From the text of a deck list, in any form, to its cards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from tabletop import SetupError

from ..cards import CARD_TYPES, LETTERS, MAX_NAME, Card, CardType
from .card_line import DESCRIBED
from .catalogue import TYPES, Catalogue
from .csv_list import read_csv
from .entries import MAIN, TOKENS, Entry, Listing, quoted
from .text_list import read_text
from .xml_list import read_xml

MAX_BYTES = 1_000_000
_MAX_SUGGESTIONS = 100
_MAX_NAMED = 20
"""How many of the cards in a skipped part are named."""

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad]")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
"""What a list copied from a chat or a forum is wrapped in."""
_COLOUR_WORDS = {name: letter for letter, name in LETTERS.items()}
_COLOUR_WORDS |= dict.fromkeys(("colourless", "colorless", "and"), "")
_TYPE_WORDS: dict[str, CardType] = {theirs.lower(): ours for theirs, ours in TYPES.items()}
_TYPE_WORDS |= {kind: kind for kind in CARD_TYPES}
_HOW_TO_DESCRIBE = "To use a card that is not known, say what it is: 4 My Card {red summon}"


@frozen
class Deck:
    cards: tuple[Card, ...]
    notes: tuple[str, ...]
    """What was skipped, and what was assumed."""


def read_deck(text: str, catalogue: Catalogue) -> Deck:
    """The main deck and commanders, or a `SetupError` with every faulty line."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise SetupError("deck", "The list is larger than 1 MB.")
    listing = _listing(text, catalogue)
    found: dict[str, Card] = {}
    counts: Counter[str] = Counter()
    unknown, skipped = [], []
    for entry in filter(lambda entry: entry.count, listing.entries):
        card = _card(entry, catalogue, listing) if entry.zone == MAIN else None
        if card and found.setdefault(card.name, card) != card:
            listing.fault(entry.line, f"{quoted(card.name)} is described in two ways.")
        elif card:
            counts[card.name] += entry.count
        elif entry.zone != MAIN:
            skipped.append(entry)
        elif entry.name.lower().endswith(" token"):
            skipped.append(evolve(entry, zone=TOKENS))
        elif not DESCRIBED.fullmatch(entry.name):
            unknown.append(entry)
    if faults := [*listing.faults, *_unknown(unknown, catalogue)]:
        problems = [f"Line {line}: {fault}" for line, fault in sorted(faults)]
        raise SetupError("deck", *problems, *([_HOW_TO_DESCRIBE] if unknown else []))
    if not found:
        raise SetupError("deck", "The list has no cards in its main deck.", *_skipped(skipped))
    # In this order a hand comes sorted by type, and the order of the lines makes no difference.
    cards = sorted(found.values(), key=lambda c: (CARD_TYPES.index(c.type), c.letters, c.name))
    return Deck(
        tuple(evolve(card, count=counts[card.name]) for card in cards),
        (*listing.notes, *_skipped(skipped)),
    )


def _listing(text: str, catalogue: Catalogue) -> Listing:
    # Half of a surrogate pair can arrive in JSON, and is not a character.
    text = _INVISIBLE.sub("", text).encode(errors="replace").decode()
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _FENCE.sub("", text)
    if text.lstrip().startswith("<"):
        return read_xml(text)
    lines = text.split("\n")
    if listing := read_csv(lines):
        return listing
    if "\n" not in text.strip():
        return read_text(((1, part) for part in text.split(";")), catalogue)
    return read_text(enumerate(lines, 1), catalogue)


def _card(entry: Entry, catalogue: Catalogue, listing: Listing) -> Card | None:
    described = DESCRIBED.fullmatch(entry.name)
    if not described:
        return catalogue.find(entry.name)
    name, words = described["name"].strip(), re.findall(r"\w+", described["words"].lower())
    types = {_TYPE_WORDS[word] for word in words if word in _TYPE_WORDS}
    if len(types) != 1 or set(words) - {*_TYPE_WORDS, *_COLOUR_WORDS}:
        fault = f"a description is any colours and one type: {', '.join(CARD_TYPES)}."
    elif not 0 < len(name) <= MAX_NAME or not name.isprintable():
        fault = f"a name must be 1 to {MAX_NAME} printable characters."
    else:
        letters = {_COLOUR_WORDS.get(word) for word in words}
        return Card(name, types.pop(), "".join(each for each in LETTERS if each in letters))
    listing.fault(entry.line, fault)
    return None


def _unknown(entries: Sequence[Entry], catalogue: Catalogue) -> Iterator[tuple[int, str]]:
    nearest: dict[str, str | None] = {}
    for entry in entries:
        if entry.name not in nearest and len(nearest) < _MAX_SUGGESTIONS:
            nearest[entry.name] = catalogue.nearest(entry.name)
        offer = f" Did you mean “{match}”?" if (match := nearest.get(entry.name)) else ""
        yield entry.line, f"there is no card called {quoted(entry.name)}.{offer}"


def _skipped(entries: Sequence[Entry]) -> Iterator[str]:
    for zone in dict.fromkeys(entry.zone for entry in entries):
        left = [entry for entry in entries if entry.zone == zone]
        total = sum(entry.count for entry in left)
        names = ", ".join(f"{entry.count} {quoted(entry.name)}" for entry in left[:_MAX_NAMED])
        more = " and more" if len(left) > _MAX_NAMED else ""
        yield f"Skipped the {zone} ({total} card{'s' * (total != 1)}): {names}{more}"
