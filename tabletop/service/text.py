"""Reading the text of a file as somebody saved it."""

from charset_normalizer import from_bytes

# Card lists are short and almost all ASCII, so an open guess takes Windows-1252 for one of its
# look-alikes. These are the encodings that editors and spreadsheets save them in.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode_text(data: bytes) -> str:
    """The text in `data`, without a byte order mark; ValueError if it is not text."""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    # They come best first, but a name such as "Al™" can make sound UTF-8 look second best.
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is None:
        raise ValueError("That file is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)
