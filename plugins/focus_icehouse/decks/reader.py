"""From the text of a deck list, in any form, to its cards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from tabletop import Remark, SetupError

from ..cards import CARD_TYPES, LETTERS, MAX_NAME, Card, CardType
from .card_line import DESCRIBED, without_printings
from .catalogue import TYPES, Catalogue
from .csv_list import read_csv
from .listing import MAX_NAMED, CardLine, Listing, TooSlow, check_length, first_few, quoted
from .spelling import suggestions
from .text_list import read_text
from .xml_list import read_xml
from .zones import MAIN, TOKENS

MAX_BYTES = 1_000_000
_MAX_LINE_ENDS = 50_000
_MAX_SUGGESTIONS = 20
"""Each name is compared with every card's, which takes several milliseconds."""
_MAX_GUESSES = 100

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u00ad]")
_FENCE = re.compile(r"^```(?:\w*$)?|```$", re.MULTILINE)
"""What a list copied from a chat or a forum is wrapped in."""
_NEXT_CARD = re.compile(";|,(?= [0-9]+x? )")
"""What divides the cards of a list that is all on one line."""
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
    # Half of a surrogate pair can arrive in JSON, and is not a character.
    text = text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MAX_LINE_ENDS:
        raise SetupError("deck", f"The list has more than {_MAX_LINE_ENDS:,} lines.")
    lines = text.split("\n")
    try:
        listing = _listing(text, catalogue)
    except TooSlow as stopped:
        listing = stopped.listing
    found: dict[str, Card] = {}
    counts: Counter[str] = Counter()
    unknown, skipped = [], []
    for each in listing.card_lines:
        if not each.count:
            skipped.append(evolve(each, zone="lines with a count of 0"))
        elif each.zone != MAIN:
            skipped.append(each)
        elif card := _card(each, catalogue, listing):
            if found.setdefault(card.name, card) != card:
                listing.fault(each.line, f"{quoted(card.name)} is described in two ways.")
            counts[card.name] += each.count
        elif each.name.lower().endswith(" token"):
            skipped.append(evolve(each, zone=TOKENS))
        elif not DESCRIBED.fullmatch(each.name):
            unknown.append(each)
    if faults := [*listing.faults, *_unknown(unknown, catalogue, listing)]:
        advice = [_HOW_TO_DESCRIBE] if unknown else []
        raise SetupError("deck", *_placed(faults, lines), *advice)
    notes = (*_notes(listing, lines), *_skipped(skipped))
    if not found:
        raise SetupError("deck", "The list has no cards in its main deck.", *notes)
    # In this order a hand comes sorted by type, and the order of the lines makes no difference.
    cards = sorted(found.values(), key=lambda c: (CARD_TYPES.index(c.type), c.letters, c.name))
    return Deck(tuple(evolve(card, count=counts[card.name]) for card in cards), notes)


def _listing(text: str, catalogue: Catalogue) -> Listing:
    text = _FENCE.sub("", _INVISIBLE.sub("", text))
    if text.lstrip().startswith("<"):
        return without_printings(read_xml(text), catalogue)
    lines = text.split("\n")
    if listing := read_csv(lines):
        return without_printings(listing, catalogue)
    if "\n" not in text.strip():
        number = next((number for number, line in enumerate(lines, 1) if line.strip()), 1)
        parts = _NEXT_CARD.split(text.strip())
        check_length(len(parts) - 1)
        return read_text(((number, part) for part in parts), catalogue)
    return read_text(enumerate(lines, 1), catalogue)


def _card(card_line: CardLine, catalogue: Catalogue, listing: Listing) -> Card | None:
    described = DESCRIBED.fullmatch(card_line.name)
    if not described:
        if meant := catalogue.guessed(card_line.name):
            said = f"{quoted(card_line.name)} was read as “{meant[0]}”."
            listing.guess(card_line.line, said, *_rewritten(card_line.name, meant[1:4], listing))
        return catalogue.find(card_line.name)
    name, words = described["name"].strip(), re.findall(r"\w+", described["words"].lower())
    types = {_TYPE_WORDS[word] for word in words if word in _TYPE_WORDS}
    if len(types) != 1 or set(words) - {*_TYPE_WORDS, *_COLOUR_WORDS}:
        fault = f"a description is any colours and one type: {', '.join(CARD_TYPES)}."
    elif not 0 < len(name) <= MAX_NAME or not name.isprintable():
        fault = f"a name must be 1 to {MAX_NAME} printable characters."
    else:
        letters = {_COLOUR_WORDS.get(word) for word in words}
        return Card(name, types.pop(), "".join(each for each in LETTERS if each in letters))
    listing.fault(card_line.line, fault)
    return None


def _unknown(unknown: list[CardLine], catalogue: Catalogue, listing: Listing) -> Iterator[Remark]:
    nearest: dict[str, list[str]] = {}
    for each in unknown:
        if each.name not in nearest and len(nearest) < _MAX_SUGGESTIONS and not listing.is_late:
            nearest[each.name] = suggestions(each.name, catalogue)
        names = nearest.get(each.name, [])
        offer = f" Did you mean {' or '.join(f'“{name}”' for name in names)}?" if names else ""
        said = f"there is no card called {quoted(each.name)}.{offer}"
        yield Remark("deck", each.line, said, *_rewritten(each.name, names, listing))


def _rewritten(name: str, others: list[str], listing: Listing) -> tuple[str, dict[str, str]]:
    return listing.escape(name), {other: listing.escape(other) for other in others}


def _placed(remarks: Sequence[Remark], lines: Sequence[str]) -> Iterator[Remark]:
    """In order, and with suggestions only where it is plain what they would replace."""
    for remark in sorted(remarks, key=lambda remark: remark.line):
        # A list may be one line of a megabyte, so only remarks with suggestions search it.
        if not remark.suggestions:
            yield remark
            continue
        line, found = lines[remark.line - 1], remark.found
        if f'"{found}"' in line:  # A suggestion brings its own quotes, if it needs any.
            found = f'"{found}"'
        others = remark.suggestions if line.count(found) == 1 else None
        yield Remark("deck", remark.line, remark.text, found, others)


def _notes(listing: Listing, lines: Sequence[str]) -> Iterator[str]:
    yield from _placed(listing.guesses[:_MAX_GUESSES], lines)
    if more := listing.guesses[_MAX_GUESSES:]:
        yield f"{len(more):,} more lines were guessed at."
    for what, texts in (
        ("lines that name no card", listing.skipped_lines),
        ("text beside the names", listing.skipped_text),
    ):
        if different := list(dict.fromkeys(texts))[: MAX_NAMED + 1]:
            yield f"Skipped {what}: {first_few([quoted(text) for text in different])}"


def _skipped(skipped: Sequence[CardLine]) -> Iterator[str]:
    zones: dict[str, list[CardLine]] = {}
    for each in skipped:
        zones.setdefault(each.zone, []).append(each)
    for zone, left in zones.items():
        total = sum(each.count for each in left)
        names = first_few([f"{each.count} {quoted(each.name)}" for each in left])
        yield f"Skipped the {zone} ({total} card{'s' * (total != 1)}): {names}"
