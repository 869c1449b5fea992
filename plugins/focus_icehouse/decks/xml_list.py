"""Lists in XML: MTGO's `.dek`, Cockatrice's `.cod` and OCTGN's `.o8d`."""

from io import StringIO
from xml.sax import ContentHandler, SAXParseException
from xml.sax.saxutils import escape, quoteattr
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.sax import parse

from .listing import Listing
from .zones import MAIN, SIDEBOARD, zone_named

_COUNTS = ("quantity", "number", "qty", "count")


def read_xml(text: str) -> Listing:
    # An XML declaration has to come first, but a paste often starts with blank lines.
    document = text.lstrip()
    reader = _Reader(text.count("\n", 0, len(text) - len(document)))
    try:
        parse(StringIO(document), reader, forbid_dtd=True)
    except SAXParseException as error:
        reader.listing.fault(reader.line, f"the XML is damaged here ({error.getMessage()}).")
    except DefusedXmlException:
        reader.listing.fault(reader.line, "a deck file may not have a DOCTYPE.")
    return reader.listing


class _Reader(ContentHandler):
    def __init__(self, lines_above: int) -> None:
        super().__init__()
        self.listing = Listing(escape=quoteattr)
        self._lines_above = lines_above
        self._zone = MAIN
        self._card: tuple[int, str, str] | None = None
        """The line, count and zone of an open element whose text is the card's name."""
        self._text: list[str] = []

    @property
    def line(self) -> int:
        return self._lines_above + (self._where.getLineNumber() or 1)

    def setDocumentLocator(self, locator: Locator) -> None:  # noqa: N802 (the library's name)
        self._where = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self.listing.check_time(self.line)
        given = {key.lower(): value for key, value in attrs.items()}
        match name.lower():
            case "zone" | "section":
                self._zone = zone_named(given.get("name", "")) or SIDEBOARD
            case "card" | "cards" if given:
                is_sideboard = given.get("sideboard", "").lower() == "true"
                count = next((given[key] for key in _COUNTS if key in given), "1")
                zone = SIDEBOARD if is_sideboard else self._zone
                if "name" in given:
                    self.listing.add(self.line, count, given["name"], zone)
                else:
                    self._card, self._text = (self.line, count, zone), []
                self.listing.escape = escape if self._card else quoteattr

    def characters(self, content: str) -> None:
        if self._card:
            self._text.append(content)

    def endElement(self, name: str) -> None:  # noqa: N802
        if self._card and name.lower() in ("card", "cards"):
            line, count, zone = self._card
            self.listing.add(line, count, " ".join("".join(self._text).split()), zone)
            self._card = None
