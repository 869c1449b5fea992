"""The move list's words, with a short form for the eye."""

from collections.abc import Sequence


class Sentence(str):
    """A string that `describe` may give, so that the page's move list can be brief.

    The list shows `short`, which may be empty, and stresses a `capture`. Screen readers, bots and
    the API get the whole text. Both forms must keep secrets. What follows a newline in `short`
    stands on a line of its own, for what was not the mover's doing.

    >>> said = Sentence("Red moves d2 to d3.", "d2-d3")
    >>> said, said.short
    ('Red moves d2 to d3.', 'd2-d3')
    """

    short: str
    capture: bool

    def __new__(cls, text: str, short: str, capture: bool = False) -> "Sentence":
        self = super().__new__(cls, text)
        self.short, self.capture = str(short), bool(capture)
        return self

    def __reduce__(self) -> tuple[type, tuple[str, str, bool]]:
        return Sentence, (str(self), self.short, self.capture)


def joined(sentences: Sequence[str]) -> Sentence:
    """As one. A sentence with no short form stands for itself."""
    shorts = (each.short if isinstance(each, Sentence) else each for each in sentences)
    captures = any(isinstance(each, Sentence) and each.capture for each in sentences)
    return Sentence(" ".join(sentences), " ".join(filter(None, shorts)), captures)
