"""Lists in plain text: typed, Arena, MTGO, Moxfield, Archidekt, Apprentice, XMage and Forge."""

import re
from collections.abc import Iterable

from attrs import evolve

from .card_line import MAX_LENGTH, ends_in_count, is_counted, split_line
from .catalogue import Catalogue
from .headings import ABOUT, Heading, read_heading
from .listing import MAX_LINES, CardLine, Listing, check_length, quoted
from .markup import split_ordinal, without_markup
from .spelling import is_slip, suggestions
from .zones import MAIN, SIDEBOARD, is_total

_MAX_SIDEBOARD = 15
_MAX_TITLE_LINES = 3
_SAMPLE = 200
"""How many lines show where a list puts its counts."""
_MAX_SPELLINGS = 50
"""How many headings are compared with every card's name."""

_COMMENT = ("//", "#")
_RULE = re.compile(r"[-=*~_|:+ \t]+")
_DETAIL = re.compile(
    r"(?:(?:deck )?name|deck|title|author|creator|date|source|layout main|layout sideboard|format"
    r"|total) ?:|[a-z ]{0,29}[a-z]=|name$|https?://\S+$",
    re.IGNORECASE,
)
"""What a list says about itself."""


def read_text(lines: Iterable[tuple[int, str]], cards: Catalogue) -> Listing:
    tidied = [(number, _tidy(line)) for number, line in lines]
    sample = [text[:MAX_LENGTH] for _, text in tidied if text and not text.startswith(_COMMENT)]
    sample = [without_markup(text) for text in sample[:_SAMPLE]]
    reader = _Reader(cards, sum(map(ends_in_count, sample)) > max(1, len(sample) / 2))
    for number, text in tidied:
        reader.read(number, text)
    return reader.finish()


def _tidy(line: str) -> str:
    """Single spaces, and none of the separators that a spreadsheet pads its rows with."""
    cells = (" ".join(cell.split()) for cell in line.split("\t"))
    return "\t".join(filter(None, cells)).strip(",; ")


class _Reader:
    def __init__(self, cards: Catalogue, counts_last: bool) -> None:
        self.cards = cards
        self.counts_last = counts_last
        self.listing = Listing()
        self.lines_read = 0
        self.ordinal = 0
        self.spellings = 0
        self.zone = MAIN
        self.heading = ""
        self.is_grouped = False
        """Whether cards have been put under headings of their own, such as "Lands"."""
        self.has_subheadings = False
        """Whether the present section opened with such a heading."""
        self.previous = "heading"
        self.breaks: list[int] = []
        """Where among the cards a blank line, and no heading, divides the main deck."""
        self.uncounted: list[CardLine] = []

    def read(self, number: int, text: str) -> None:
        self.listing.check_time(number)
        if not text:
            self._blank()
        elif text.startswith(_COMMENT):
            self._comment(number, text[:MAX_LENGTH])
        elif not _RULE.fullmatch(text):
            check_length(self.lines_read)
            self.lines_read += 1
            if len(text) <= MAX_LENGTH:
                self._line(number, self._unnumbered(number, without_markup(text)))
            elif self.zone == ABOUT or _DETAIL.match(text):
                self.listing.skipped_lines.append(text)
            else:
                self.listing.fault(number, f"it is over {MAX_LENGTH} characters long.")

    def finish(self) -> Listing:
        title = self._title()
        self._split_off_sideboard(len(title))
        for each in title:
            self.listing.card_lines.remove(each)
            others = {name: f"1 {name}" for name in suggestions(each.name, self.cards)}
            self.listing.guess(
                each.line, f"{quoted(each.name)} was skipped as a title.", each.name, others
            )
        return self.listing

    def _blank(self) -> None:
        # Arena gives these a paragraph each, and may leave out the heading of the deck after them.
        if self.heading == "about" or (self.heading == "companion" and self.previous == "card"):
            self._leave_section()
        elif self.previous == "card":
            self.previous = "blank"

    def _comment(self, number: int, text: str) -> None:
        # Comments have no limit of their own, so only so many are looked into.
        is_read = len(self.listing.skipped_lines) < MAX_LINES
        words = without_markup(text.lstrip("/# ")) if is_read else ""
        if words and (heading := read_heading(words, self.cards, is_comment=True)):
            self._enter(number, text, heading)
        else:
            self.listing.skipped_lines.append(text)

    def _unnumbered(self, number: int, text: str) -> str:
        ordinal, item = split_ordinal(text)
        if ordinal is None or not (ordinal in (1, self.ordinal + 1) or is_counted(item)):
            return text
        if not self.ordinal:
            self.listing.guess(number, f"“{ordinal}.” and the like were taken to number the lines.")
        self.ordinal = ordinal
        return item

    def _line(self, number: int, text: str) -> None:
        if self.heading == "about" and is_counted(text):
            self._leave_section()
        spaced = text.replace("\t", " ")
        heading = read_heading(spaced.strip("| "), self.cards)
        is_detail = (_DETAIL.match(spaced) or is_total(spaced)) and not self.cards.find(spaced)
        if heading and not (heading.is_guess and (is_detail or self._is_misspelt(heading, text))):
            self._enter(number, text, heading)
        elif self.zone == ABOUT or is_detail:
            self.listing.skipped_lines.append(spaced)
        elif text:
            self._card(number, text)

    def _is_misspelt(self, heading: Heading, text: str) -> bool:
        """Whether a line such as "Ilsand (8)" is a card with its count, and not a heading."""
        if heading.zone or not (self.counts_last and ends_in_count(text)):
            return False
        self.spellings += 1
        return self.spellings > _MAX_SPELLINGS or is_slip(heading.words, self.cards)

    def _enter(self, number: int, text: str, heading: Heading) -> None:
        if heading.zone:
            self.zone, self.heading, self.has_subheadings = heading.zone, heading.words, False
        else:
            self.is_grouped = True
            self.has_subheadings |= self.previous == "heading" and self.zone != ABOUT
            if not self.has_subheadings:
                self._leave_section()
        self.previous = "heading"
        if heading.is_guess:
            part = "main deck" if self.zone == MAIN else self.zone
            others = {"Leave its cards out": "Maybeboard"} if self.zone == MAIN else None
            said = f"{quoted(text)} was taken for a heading of the {part}."
            self.listing.guess(number, said, text, others)

    def _leave_section(self) -> None:
        self.zone, self.heading, self.previous = MAIN, "", "heading"

    def _card(self, number: int, text: str) -> None:
        parts = split_line(text, self.cards, self.counts_last)
        if not (self.counts_last or is_counted(text)) and re.search(r" \([0-9]{1,4}\)$", text):
            advice = "Put a count before the name, or a colon after a heading."
            self.listing.fault(number, f"{quoted(text)} could be a heading or a card. {advice}")
            return
        if is_counted(parts.aside) and self.cards.find(split_line(parts.aside, self.cards).name):
            self.listing.fault(number, "it has more than one card. Give each a line of its own.")
            return
        count = 1 if parts.count is None else parts.count
        card_line = CardLine(number, count, parts.name, parts.zone or self.zone)
        if self.previous == "blank" and card_line.zone == MAIN:
            self.breaks.append(len(self.listing.card_lines))
        if parts.count is None:
            self.uncounted.append(card_line)
        if parts.aside:
            self.listing.skipped_text.append(parts.aside)
        self.listing.card_lines.append(card_line)
        self.previous = "card"

    def _title(self) -> list[CardLine]:
        """The lines without counts above a list in which every card has one."""
        lines, every = self.uncounted, self.listing.card_lines
        if len(lines) > _MAX_TITLE_LINES or len(lines) == len(every):
            return []
        is_on_top = lines == every[: len(lines)]
        return [each for each in lines if not self._looks_like_card(each)] if is_on_top else []

    def _looks_like_card(self, card_line: CardLine) -> bool:
        name = card_line.name
        has_bad_count = re.match(r"[-+]?[0-9]", name) is not None
        return has_bad_count or name.endswith("}") or is_slip(name, self.cards)

    def _split_off_sideboard(self, title: int) -> None:
        """Arena and MTGO mark a sideboard with nothing but a blank line."""
        every = self.listing.card_lines
        breaks = [place for place in self.breaks if place > title]
        # Arena names a companion first, and again in the sideboard.
        has_sideboard = any(each.zone == SIDEBOARD for each in every[1:])
        if self.is_grouped or has_sideboard or len(breaks) != 1:
            return
        tail = every[breaks[0] :]
        if sum(each.count for each in tail) <= _MAX_SIDEBOARD:
            every[breaks[0] :] = [evolve(each, zone=SIDEBOARD) for each in tail]
            self.listing.guess(
                tail[0].line,
                "the cards from here on follow a blank line, so they were taken for a sideboard. "
                "Remove that line to play with them.",
            )
