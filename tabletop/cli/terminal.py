"""Writing other people's text to a terminal."""


def printable(text: str) -> str:
    """`text` with anything that a terminal would obey spelled out instead."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
