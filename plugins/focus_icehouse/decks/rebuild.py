"""`tabletop cards`: a new card table from a download of Scryfall's or MTGJSON's data."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import IO, Any

import click
from msgspec import DecodeError, Struct, field, json

from .catalogue import TYPES, Facts, own_table

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_NOT_CARDS = ("art_series", "double_faced_token", "emblem", "front_card", "token")
"""The layouts of things that are printed like cards but never shuffled into a deck."""
_PLAYED = ("legal", "restricted", "banned")
_COUNTERS = re.compile(r"\bcounter (?:target|up to|all|that)\b[^.\n]{0,80}\bspells?\b", re.I)

_Standing = tuple[bool, bool]
"""How real a card is: whether some format knows it, and whether it is other than a joke or test."""


class _ScryfallFace(Struct):
    name: str
    type_line: str = ""
    colors: list[str] | None = None
    oracle_text: str | None = None


class _ScryfallCard(_ScryfallFace):
    layout: str = ""
    produced_mana: list[str] | None = None
    card_faces: list[_ScryfallFace] | None = None
    legalities: dict[str, str] = field(default_factory=dict)
    set_type: str = ""
    promo_types: tuple[str, ...] = ()

    @property
    def standing(self) -> _Standing:
        is_joke = self.set_type in ("funny", "memorabilia") or "playtest" in self.promo_types
        return _is_played(self.legalities), not is_joke


class _MtgjsonCard(Struct, rename="camel"):
    name: str
    types: list[str]
    colors: list[str]
    layout: str = ""
    side: str = "a"
    text: str = ""
    produced_mana: list[str] | None = None
    legalities: dict[str, str | None] = field(default_factory=dict)
    is_funny: bool = False
    promo_types: tuple[str, ...] = ()

    @property
    def standing(self) -> _Standing:
        return _is_played(self.legalities), not (self.is_funny or "playtest" in self.promo_types)


class _MtgjsonSet(Struct):
    cards: list[_MtgjsonCard]


class _Mtgjson(Struct):
    """AtomicCards has a list of faces for each name; AllPrintings has a set for each code."""

    data: dict[str, list[_MtgjsonCard] | _MtgjsonSet]


@click.command("cards")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def cards_command(file: Path) -> None:
    """Rebuild the table of Magic cards, to play with newer sets.

    FILE is Scryfall's Oracle Cards bulk file or MTGJSON's AtomicCards, plain or compressed as
    .gz, .bz2 or .xz. The table goes in your data folder, or wherever TABLETOP_CARDS says.
    """
    try:
        with _OPENERS.get(file.suffix.lower(), open)(file, "rb") as stream:
            # Playtest cards have given their names to real ones. Of two, the later here wins.
            ranked = sorted(_read(stream), key=lambda found: found[0])
            rows = {row.name: row for _, row in ranked if row.type}
    except (DecodeError, EOFError, OSError, RecursionError, lzma.LZMAError, zlib.error) as error:
        kinds = "a Scryfall bulk file or MTGJSON’s AtomicCards or AllPrintings"
        raise click.ClickException(f"{file} cannot be read as {kinds}: {error}") from error
    if not rows:
        raise click.ClickException(f"{file} has no cards in it.")
    try:
        _write(sorted(rows.values()), own_table())
    except OSError as error:
        raise click.ClickException(f"{own_table()} cannot be written: {error.strerror}") from error
    click.echo(f"Wrote {len(rows):,} cards to {own_table()}. New tables use them from now on.")


def _read(stream: IO[bytes]) -> Iterator[tuple[_Standing, Facts]]:
    first = stream.readline()
    if first.lstrip().startswith(b"["):
        return _from_scryfall(json.decode(first + stream.read(), type=list[_ScryfallCard]))
    if re.match(rb'\s*\{\s*"object"', first):
        lines = (line for line in chain([first], stream) if line.strip())
        return _from_scryfall(json.decode(line, type=_ScryfallCard) for line in lines)
    return _from_mtgjson(json.decode(first + stream.read(), type=_Mtgjson))


def _from_scryfall(cards: Iterable[_ScryfallCard]) -> Iterator[tuple[_Standing, Facts]]:
    for card in cards:
        front = card.card_faces[0] if card.card_faces else card
        types = front.type_line.split("—")[0].split()
        if card.layout not in _NOT_CARDS and "Token" not in types:
            # A card with a face on each side has colours only on its faces.
            colors = front.colors if card.colors is None else card.colors
            facts = _facts(card.name, colors or (), types, card.produced_mana, front.oracle_text)
            yield card.standing, facts


def _from_mtgjson(file: _Mtgjson) -> Iterator[tuple[_Standing, Facts]]:
    for group in file.data.values():
        faces = group if isinstance(group, list) else group.cards
        for card in faces:
            if card.side == "a" and card.layout not in _NOT_CARDS:
                halves = faces if card.layout in ("split", "aftermath") else [card]
                own = [h for h in halves if (h.name, h.standing) == (card.name, card.standing)]
                colors = [each for half in own for each in half.colors]
                facts = _facts(card.name, colors, card.types, card.produced_mana, card.text)
                yield card.standing, facts


def _is_played(legalities: Mapping[str, str | None]) -> bool:
    return any((each or "").lower() in _PLAYED for each in legalities.values())


def _facts(
    name: str, colors: Iterable[str], types: list[str], mana: list[str] | None, text: str | None
) -> Facts:
    faces = dict.fromkeys(" ".join(name.split()).split(" // "))  # a reversible card is "A // A"
    return Facts(
        name=" // ".join(faces),
        colors="".join(letter for letter in "WUBRG" if letter in colors),
        types=" ".join(kind for kind in types if kind in TYPES),
        produces="".join(each for each in "WUBRGC" if "Land" in types and each in (mana or ())),
        counters=str(int("Instant" in types and bool(_COUNTERS.search(text or "")))),
    )


def _write(rows: Iterable[Facts], path: Path) -> None:
    """A running server may read the table at any moment, so it appears whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.new")
    lines = ("\t".join(row) + "\n" for row in [Facts._fields, *rows])
    draft.write_text("".join(lines), encoding="utf-8")
    draft.replace(path)
