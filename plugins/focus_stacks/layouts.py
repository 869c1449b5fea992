"""The board of `focus-classic`, and where its pieces start for each number of players."""

from .board import FILES, RANKS, Board

# Rank 8 is on top. A digit is a seat, a dot an empty square, and a space no square at all.
_DIAGRAMS = {
    2: (
        "  ....  ",
        " 001100 ",
        ".110011.",
        ".001100.",
        ".110011.",
        ".001100.",
        " 110011 ",
        "  ....  ",
    ),
    3: (
        "  ....  ",
        " 002211 ",
        ".110022.",
        ".221100.",
        ".002211.",
        ".110022.",
        " 221100 ",
        "  ....  ",
    ),
    4: (
        "  2203  ",
        " 333030 ",
        "22220303",
        "33330303",
        "12121111",
        "12120000",
        " 212111 ",
        "  1200  ",
    ),
}


def _read(diagram: tuple[str, ...]) -> dict[str, str]:
    return {
        file + rank: sign
        for rank, row in zip(RANKS, reversed(diagram), strict=True)
        for file, sign in zip(FILES, row, strict=True)
        if sign != " "
    }


CLASSIC_SQUARES = tuple(_read(_DIAGRAMS[2]))
LAYOUTS = {
    seats: Board({square: (int(sign),) for square, sign in _read(diagram).items() if sign != "."})
    for seats, diagram in _DIAGRAMS.items()
}
