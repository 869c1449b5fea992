"""The card table: the colours and type of every Magic card, found by name."""

import csv
import os
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from tabletop import SetupError

from ..cards import LETTERS, MAX_NAME, Card, CardType

TYPES: dict[str, CardType] = {
    "Artifact": "artifact",
    "Land": "land",
    "Creature": "summon",
    "Enchantment": "enchant",
    "Instant": "instant",
    "Sorcery": "sorcery",
    "Planeswalker": "summon",
    "Battle": "enchant",
}
"""Today's types. The first of them that a card has decides."""
_ONCE_INTERRUPTS = frozenset(
    {
        "Burnt Offering",
        "Chaoslace",
        "Dark Ritual",
        "Deathlace",
        "Deflection",
        "Ertai's Meddling",
        "Fork",
        "Interdict",
        "Lifelace",
        "Magical Hack",
        "Meddle",
        "Purelace",
        "Rebound",
        "Reset",
        "Rust",
        "Sacrifice",
        "Sleight of Mind",
        "Songs of the Damned",
        "Spoils of Evil",
        "Thoughtlace",
    }
)
_SPELLINGS = str.maketrans(
    {"æ": "ae", "œ": "oe"}
    | dict.fromkeys("‘’‛´ʼ′", "'")
    | dict.fromkeys("“”„", "")
    | dict.fromkeys("‐‑–—", "-")
)
_MARKS = re.compile("[\u0300-\u036f]")
_SLASHES = re.compile(" ?/+ ?")
_NEIGHBOURS = 25


class Facts(NamedTuple):
    """A row of the table."""

    name: str
    colors: str
    types: str
    produces: str
    counters: str

    @property
    def type(self) -> CardType | None:
        types = self.types.split()
        kind = next((ours for theirs, ours in TYPES.items() if theirs in types), None)
        if kind == "instant" and (self.counters == "1" or self.name in _ONCE_INTERRUPTS):
            return "interrupt"
        return kind

    def card(self) -> Card | None:
        if (kind := self.type) is None:
            return None
        colours = {"artifact": "", "land": self.produces}.get(kind, self.colors)
        return Card(self.name, kind, "".join(letter for letter in LETTERS if letter in colours))


def fold(name: str) -> str:
    """The name without what people type in different ways: case, accents and punctuation."""
    if not name.isascii():
        name = _MARKS.sub("", unicodedata.normalize("NFKD", name.lower().translate(_SPELLINGS)))
    name = name.lower().replace("`", "'").replace(";", ",").replace('"', "")
    return _SLASHES.sub("/", " ".join(name.split()))


class Catalogue:
    def __init__(self, rows: Iterable[Facts]) -> None:
        self._exact = {row.name: row for row in rows}

    def find(self, name: str) -> Card | None:
        """The card of exactly this name; failing that, the one that it is another spelling of."""
        row = self._exact.get(name)
        if row is None and len(name) <= MAX_NAME:
            # Arena puts "A-" before the name of a card that it has rebalanced.
            key = fold(name)
            row = self._folded.get(key) or self._folded.get(key.removeprefix("a-"))
        return row.card() if row else None

    def nearest(self, name: str) -> str | None:
        """The most alike of the names that start or end most like this one.

        A slip of the finger leaves one end of a name whole, and comparing with every name in the
        table would take a web process a second.
        """
        key = fold(name[:MAX_NAME])
        forwards, backwards = self._sorted
        near = {*_around(forwards, key), *(each[::-1] for each in _around(backwards, key[::-1]))}
        best = get_close_matches(key, near, n=1)
        return self._folded[best[0]].name if best else None

    @cached_property
    def _folded(self) -> dict[str, Facts]:
        rows = self._exact.values()
        fronts = {fold(row.name.split(" // ")[0]): row for row in rows if " // " in row.name}
        return fronts | {fold(row.name): row for row in rows}

    @cached_property
    def _sorted(self) -> tuple[list[str], list[str]]:
        return sorted(self._folded), sorted(key[::-1] for key in self._folded)


def _around(keys: list[str], key: str) -> list[str]:
    place = bisect_left(keys, key)
    return keys[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]


def own_table() -> Path:
    """Where `tabletop cards` writes a table, which is then used in place of the packaged one."""
    return Path(os.environ.get("TABLETOP_CARDS") or user_data_path("tabletop") / "cards.tsv")


def catalogue() -> Catalogue:
    path = own_table()
    return _load(path, path.stat().st_mtime_ns) if path.is_file() else packaged_catalogue()


def packaged_catalogue() -> Catalogue:
    return _load(Path(__file__).with_name("cards.tsv"), 0)


@lru_cache(maxsize=2)
def _load(path: Path, _modified: int) -> Catalogue:
    try:
        with path.open(encoding="utf-8", newline="") as file:
            rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            if tuple(next(rows, ())) != Facts._fields:
                raise ValueError("it has the wrong columns")
            return Catalogue(Facts._make(row) for row in rows if row)
    except (OSError, TypeError, ValueError, csv.Error) as error:
        advice = "Its host can rebuild it with `tabletop cards`."
        raise SetupError("deck", f"This server’s card table cannot be read. {advice}") from error
