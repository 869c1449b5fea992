"""Whether a deck can be played with, and how well."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tabletop import Preview

from ..cards import CARD_TYPES, COLOURS, LETTERS, Card
from ..dealing import HAND

MAX_CARDS = 1000
_SWAMPED = 0.6
"""The share of a deck beyond which one type crowds the others out."""
_ELEMENTAL = "Sorcery, Instant"
_COLUMNS = {kind: kind.title() for kind in CARD_TYPES} | dict.fromkeys(
    ("sorcery", "instant"), _ELEMENTAL
)
_ROWS = (*(colour.title() for colour in LETTERS.values()), "Several", "Colourless")


def faults(cards: Sequence[Card], seats: int) -> list[str]:
    """Every reason to refuse the deck."""
    size, least = sum(card.count for card in cards), HAND * (seats + 1)
    focus_cards = sum(card.count for card in cards if card.focus_colours)
    found = []
    if size > MAX_CARDS:
        found.append(f"The deck has {size:,} cards; the most is {MAX_CARDS:,}.")
    if size < least:
        found.append(f"{seats} players need at least {least} cards, and the deck has {size}.")
    if focus_cards < seats:
        found.append(
            f"{seats} players need {seats} white, blue, red or green cards to choose a Focus from, "
            f"and the deck has {focus_cards}."
        )
    if not any(card.type in ("land", "artifact") for card in cards):
        found.append("The deck has no land or artifact, so nobody could create a pyramid.")
    if len({card.name for card in cards}) < len(cards):
        found.append("Two different cards in the deck have the same name.")
    if not all(card.name.isprintable() for card in cards):
        found.append("A card’s name has a character that cannot be printed.")
    return found


def preview(cards: Sequence[Card], notes: Sequence[str]) -> Preview:
    cells: Counter[tuple[str, str]] = Counter()
    for card in cards:
        cells[_row(card), _COLUMNS[card.type]] += card.count
    columns = tuple(dict.fromkeys(_COLUMNS.values()))
    grid = [
        (row, *(str(cells[row, column]) for column in columns))
        for row in _ROWS
        if any(cells[row, column] for column in columns)
    ]
    summary = f"{cells.total()} cards, {len(cards)} of them different"
    return Preview(summary, (("Colour", *columns), *grid), tuple(notes), tuple(_warnings(cards)))


def _row(card: Card) -> str:
    if len(card.colours) == 1:
        return card.colours[0].title()
    return "Several" if card.colours else "Colourless"


def _warnings(cards: Sequence[Card]) -> Iterator[str]:
    for colour in COLOURS:
        types = {card.type for card in cards if colour in card.focus_colours}
        if types and "land" not in types:
            yield f"There is no {colour} land, so a {colour} Focus will be hard to build."
    counts: Counter[str] = Counter()
    for card in cards:
        counts[_COLUMNS[card.type]] += card.count
    if not counts["Interrupt"]:
        yield "There is no interrupt, so nothing but an artifact can cancel a spell."
    for column, count in counts.items():
        if count > _SWAMPED * counts.total():
            yield f"One type swamps the rest: {count} of the {counts.total()} cards ({column})."
