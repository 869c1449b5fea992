"""Reading the text of a file as somebody saved it."""

import sys

import chardet

# Card lists are short and almost all ASCII, so an open guess takes Windows-1252 for one of its
# look-alikes. These are the encodings that editors and spreadsheets save them in.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def decode_text(data: bytes) -> str:
    """The text in `data`, without a byte order mark; ValueError if it is not text."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=sys.maxsize)
    if found["encoding"] is None:
        raise ValueError("That file is not text in UTF-8, UTF-16 or Windows-1252.")
    return data.decode(found["encoding"], errors="replace")
