"""Lists in XML: MTGO's `.dek` and Cockatrice's `.cod`."""

from io import StringIO
from xml.sax import ContentHandler, SAXParseException
from xml.sax.saxutils import quoteattr
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.sax import parse

from .listing import Listing
from .zones import MAIN, SIDEBOARD, zone_named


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

    @property
    def line(self) -> int:
        return self._lines_above + (self._where.getLineNumber() or 1)

    def setDocumentLocator(self, locator: Locator) -> None:  # noqa: N802 (the library's name)
        self._where = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        given = {key.lower(): value for key, value in attrs.items()}
        match name.lower():
            case "zone":
                self._zone = zone_named(given.get("name", "")) or SIDEBOARD
            case "card" | "cards" if given:
                is_sideboard = given.get("sideboard", "").lower() == "true"
                count = given.get("quantity", given.get("number", "1"))
                zone = SIDEBOARD if is_sideboard else self._zone
                self.listing.add(self.line, count, given.get("name", ""), zone)
