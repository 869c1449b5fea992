"""The cards that a name which is not in the table may have been meant for."""

from collections.abc import Iterator, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from ..cards import MAX_NAME
from .catalogue import Catalogue, Facts, fold

_MOST = 3
_LOOKED_AT = 30
_SHORTEST_START = 4
_FIRST_NAME, _WHOLE_WORDS, _PART_OF_A_WORD = 0.5, 1.2, 1.7
"""What leaving off the rest of a name counts as, in slips."""
_BASIC_LANDS = ("Plains", "Island", "Swamp", "Mountain", "Forest")


def suggestions(name: str, cards: Catalogue) -> list[str]:
    """The likeliest card, and those just as likely.

    A slip is a letter added, dropped or changed, or two swapped.
    """
    key = fold(name[:MAX_NAME])
    ranked = sorted(
        # Of equals, swapped letters come first, then the cards that every deck has.
        (slips, sorted(known) != sorted(key), row.name not in _BASIC_LANDS, len(known), row.name)
        for slips, known, rows in _candidates(key, cards)
        for row in rows
    )
    likeliest = (each[-1] for each in ranked if each[:3] == ranked[0][:3])
    return list(dict.fromkeys(likeliest))[:_MOST]


def is_slip(name: str, cards: Catalogue) -> bool:
    """Whether the name is so like a card's that it cannot be a title or a heading.

    Most words of four letters are one slip from some card, so there only a swap counts.
    """
    key = fold(name[:MAX_NAME])
    return any(
        len(key) > 4 or sorted(known) == sorted(key)
        for _, known, _ in _near(key, cards.by_name, max(1, len(key) // 5))
    )


def _candidates(key: str, cards: Catalogue) -> Iterator[tuple[float, str, list[Facts]]]:
    yield from _near(key, cards.by_name, max(1, len(key) * 2 // 5))
    for slips, known, rows in _near(key, cards.by_first_name, len(key) // 4):
        yield slips + _FIRST_NAME, known, rows
    if len(key) >= _SHORTEST_START:
        starts = process.extract(
            key, cards.by_name.keys(), scorer=Prefix.similarity, score_cutoff=len(key), limit=None
        )
        for known, _, _ in starts:
            is_whole = not known[len(key) : len(key) + 1].isalpha()
            yield _WHOLE_WORDS if is_whole else _PART_OF_A_WORD, known, cards.by_name[known]


def _near(
    key: str, names: Mapping[str, list[Facts]], most: int
) -> Iterator[tuple[float, str, list[Facts]]]:
    found = process.extract(
        key, names.keys(), scorer=OSA.distance, score_cutoff=most, limit=_LOOKED_AT
    )
    return ((slips, known, names[known]) for known, slips, _ in found)
