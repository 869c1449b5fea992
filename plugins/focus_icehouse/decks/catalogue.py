"""The card table: the colours and type of every Magic card, found by name."""

import csv
import os
import re
import unicodedata
from collections.abc import Iterable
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
        """The card of exactly this name; failing that, the one that it is another name of."""
        rows = self._rows(name)
        return rows[0].card() if rows else None

    def guessed(self, name: str) -> list[str]:
        """The cards that a name may mean, if it is a later face or several have it. Else none."""
        rows = self._rows(name)
        is_later_face = bool(rows) and rows is self._by_later_face.get(fold(name))
        return [row.name for row in rows] if is_later_face or len(rows) > 1 else []

    @cached_property
    def by_name(self) -> dict[str, list[Facts]]:
        """Whole names and fronts, folded. A whole name hides a front that is the same."""
        rows = self._exact.values()
        fronts = _grouped((row.name.split(" // ")[0], row) for row in rows if " // " in row.name)
        return fronts | _grouped((row.name, row) for row in rows)

    @cached_property
    def by_first_name(self) -> dict[str, list[Facts]]:
        """What players call a card such as "Ragavan, Nimble Pilferer"."""
        rows = self._exact.values()
        return _grouped((row.name.split(", ")[0], row) for row in rows if ", " in row.name)

    @cached_property
    def _by_later_face(self) -> dict[str, list[Facts]]:
        """Backs and second halves, alone or with their fronts in an unusual way."""
        faces = [(row.name.split(" // "), row) for row in self._exact.values() if "//" in row.name]
        later = _grouped((name, row) for names, row in faces for name in names[1:])
        swapped = _grouped(("/".join(reversed(names)), row) for names, row in faces)
        joins = (" and ", " & ", " + ")
        return later | swapped | _grouped((j.join(each), row) for each, row in faces for j in joins)

    def _rows(self, name: str) -> list[Facts]:
        if name in self._exact:
            return [self._exact[name]]
        if len(name) > MAX_NAME:
            return []
        key = fold(name)
        # Arena puts "A-" before the name of a card that it has rebalanced.
        found = self.by_name.get(key) or self.by_name.get(re.sub("(^|/)a-", r"\1", key))
        return found or self._by_later_face.get(key, [])


def _grouped(named: Iterable[tuple[str, Facts]]) -> dict[str, list[Facts]]:
    groups: dict[str, list[Facts]] = {}
    for name, row in named:
        groups.setdefault(fold(name), []).append(row)
    return groups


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
