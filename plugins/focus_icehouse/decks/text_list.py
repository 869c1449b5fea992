"""Lists in plain text: typed, Arena, MTGO, Moxfield, Archidekt, Apprentice, XMage and Forge."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from attrs import evolve

from .card_line import MAX_LENGTH, is_counted, read_card_line
from .catalogue import Catalogue, fold
from .entries import MAIN, SIDEBOARD, ZONES, Entry, Listing, check_length, quoted

_MAX_SIDEBOARD = 15
_MAX_TITLE_LINES = 3
_MISSPELT = 0.85
"""A first line this like a card's name is a slip of the finger, not a title."""

_ABOUT = "about"
_EXTRAS = "extra decks"
_SECTIONS = ZONES | dict.fromkeys(("about", "metadata", "shop", "quest", "duel"), _ABOUT)
_SECTIONS |= dict.fromkeys(("avatar", "planes", "schemes", "attractions", "stickers"), _EXTRAS)
_TYPE = (
    "(?:(?:other|basic|nonbasic) )?(?:artifacts?|battles?|creatures?|enchant(?:ment)?s?|instants?"
    r"|interrupts?|lands?|others?|planeswalkers?|sorc(?:ery|eries|\.)|spells?|summons?)"
)
_TYPES = re.compile(rf"{_TYPE}(?:(?: and | & | ?[,/+] ?){_TYPE})?")
_HEADING = re.compile(
    r"(?P<open>\[)?(?:[0-9]{1,4} )?(?P<words>[^:()\[\]]{1,40}+)\]?"
    r"(?P<mark>:? ?[(\[][0-9]{1,4}(?: cards?)?[)\]]:?|: ?[0-9]{0,4})?"
)
_TRAILING_COUNT = re.compile(" (?:[-–] )?[0-9]{1,4}(?: cards?)?$")
_DETAIL = re.compile(
    r"(?:name|author|layout main|layout sideboard|format|total) ?:|[a-z ]{1,30}=|[-=*~]+$"
    r"|(?:[0-9]{1,4} cards|name)$",
    re.IGNORECASE,
)
"""What a list says about itself, and the rules drawn across it."""


def read_text(lines: Iterable[tuple[int, str]], cards: Catalogue) -> Listing:
    reader = _Reader(cards)
    for number, line in lines:
        # A spreadsheet pads its rows with separators, and may put the count in the last cell.
        name, tab, count = line.rstrip().rpartition("\t")
        cells = (
            f"{name};{count}" if tab and count.isdecimal() and not name[:1].isdecimal() else line
        )
        reader.read(number, " ".join(cells.split()).strip(",; "))
    return reader.finish()


class _Reader:
    def __init__(self, cards: Catalogue) -> None:
        self.cards = cards
        self.listing = Listing()
        self.lines_read = 0
        self.zone = MAIN
        self.heading = ""
        self.is_grouped = False
        """Whether cards have been put under headings of their own, such as "Lands"."""
        self.has_subheadings = False
        """Whether the present section opened with such a heading."""
        self.previous = "heading"
        self.breaks: list[int] = []
        """Where in the entries a blank line, and no heading, divides the main deck."""
        self.uncounted: list[Entry] = []

    def read(self, number: int, text: str) -> None:
        if not text:
            self._blank()
        elif text.startswith(("//", "#")):
            self._heading(text.lstrip("/# "), is_comment=True)
        else:
            check_length(self.lines_read)
            self.lines_read += 1
            if self.heading == "about" and is_counted(text):
                self._leave_section()
            if self._heading(text) or self.zone == _ABOUT or _DETAIL.match(text):
                return
            if len(text) > MAX_LENGTH:
                self.listing.fault(number, f"it is over {MAX_LENGTH} characters long.")
            else:
                self._card(number, text)

    def finish(self) -> Listing:
        self._split_off_sideboard()
        self._drop_title()
        return self.listing

    def _blank(self) -> None:
        # Arena gives these a paragraph each, and may leave out the heading of the deck after them.
        if self.heading == "about" or (self.heading == "companion" and self.previous == "card"):
            self._leave_section()
        elif self.previous == "card":
            self.previous = "blank"

    def _leave_section(self) -> None:
        self.zone, self.heading, self.previous = MAIN, "", "heading"

    def _heading(self, text: str, is_comment: bool = False) -> bool:
        """Take the line as a heading, if it is one."""
        parts = _HEADING.fullmatch(text.lower().strip("-=*~ ")) if len(text) < 80 else None
        if parts is None:
            return False
        words = _TRAILING_COUNT.sub("", parts["words"].strip())
        is_marked = bool(parts["mark"] or parts["open"])
        if words in _SECTIONS and (is_marked or is_comment or not self.cards.find(words)):
            self.zone, self.heading, self.has_subheadings = _SECTIONS[words], words, False
        elif _TYPES.fullmatch(words) or (is_marked and self._is_group(text, words, is_comment)):
            self.is_grouped = True
            self.has_subheadings |= self.previous == "heading" and self.zone != _ABOUT
            if not self.has_subheadings:
                self._leave_section()
        else:
            return False
        self.previous = "heading"
        return True

    def _is_group(self, text: str, words: str, is_comment: bool) -> bool:
        """Whether a line such as "Ramp (10)" names a group of cards, and not a card."""
        if is_comment or is_counted(text) or _DETAIL.match(text):
            return False
        return text.endswith(":") or not self.cards.find(words)

    def _card(self, number: int, text: str) -> None:
        entries = self.listing.entries
        entry = read_card_line(number, text, self.zone, self.cards)
        if not is_counted(text) and re.search(r" \([0-9]{1,4}\)$", text):
            advice = "Put a count before the name, or a colon after a heading."
            self.listing.fault(number, f"{quoted(text)} could be a heading or a card. {advice}")
            return
        if self.previous == "blank" and entry.zone == MAIN:
            self.breaks.append(len(entries))
        if entry.count == 1 and not is_counted(text):
            self.uncounted.append(entry)
        entries.append(entry)
        self.previous = "card"

    def _title(self) -> list[Entry]:
        """The lines without counts above a list in which every card has one."""
        lines = self.uncounted
        entries = self.listing.entries
        if len(lines) > _MAX_TITLE_LINES or len(lines) == len(entries):
            return []
        is_on_top = lines == entries[: len(lines)]
        return lines if is_on_top and not any(map(self._looks_like_card, lines)) else []

    def _looks_like_card(self, entry: Entry) -> bool:
        nearest = self.cards.nearest(entry.name) or ""
        alike = SequenceMatcher(None, fold(entry.name), fold(nearest)).ratio()
        has_bad_count = re.match(r"[-+]?[0-9]", entry.name) is not None
        return alike >= _MISSPELT or has_bad_count or entry.name.endswith("}")

    def _drop_title(self) -> None:
        for entry in self._title():
            self.listing.entries.remove(entry)
            self.listing.notes.append(f"Skipped line {entry.line} as a title: {quoted(entry.name)}")

    def _split_off_sideboard(self) -> None:
        """Arena and MTGO mark a sideboard with nothing but a blank line."""
        entries, title = self.listing.entries, len(self._title())
        breaks = [place for place in self.breaks if place > title]
        # Arena names a companion first, and again in the sideboard.
        has_sideboard = any(entry.zone == SIDEBOARD for entry in entries[1:])
        if self.is_grouped or has_sideboard or len(breaks) != 1:
            return
        tail = entries[breaks[0] :]
        if sum(entry.count for entry in tail) <= _MAX_SIDEBOARD:
            entries[breaks[0] :] = [evolve(entry, zone=SIDEBOARD) for entry in tail]
            self.listing.notes.append(
                f"The cards from line {tail[0].line} on follow a blank line, so they were taken "
                "for a sideboard. Remove that line to play with them."
            )
