"""A scene as HTML. Each cell, piece and card has a line of its own, so a page is sent only those
that have changed."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from math import ceil
from pathlib import Path
from typing import Any

from attrs import define, field
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from .cards import Face, is_standard, name_of, rank_of, suit_of, value_of
from .geometry import layout_of
from .piles import Pile
from .ruleset import KitRuleset
from .scene import Around, Board, Cards, Dice, Part, Piece, ScoreSheet, Tally
from .tricks import Tricks

COLOURS = ("red", "blue", "yellow", "purple", "green", "orange", "black", "white")
"""A suit with one of these names has that colour. Any other takes the next that is free."""
_CARDS_IN_A_ROW, _CARDS_IN_A_FAR_ROW = 14, 7
_BACKS_SHOWN = 14
_PIECES_SHOWN = 9


@define
class Painter:
    """Draws one scene for one viewer."""

    seat: int | None
    facing: int | None
    seat_names: Sequence[str]
    players: Sequence[str]
    kit: KitRuleset[Any] | None
    """What knows the deck and its faces, if the game is one."""
    reword: Callable[[str, str, Any], str]
    """Given a phrase's name, its text and its subject."""
    _keys: Counter[str] = field(factory=Counter, init=False)
    _near: int = field(default=0, init=False)
    _is_far: bool = field(default=False, init=False)

    def scene(self, parts: Sequence[Part]) -> Markup:
        self._near = self.facing or 0
        drawn = [self._draw(part) for part in parts]
        return _macro("scene", drawn, any(isinstance(part, Board) for part in parts))

    def _draw(self, part: Part) -> Markup:
        match part:
            case None | False | "":
                return Markup()
            case str():
                return _macro("words", self.reword("text", part, None))
            case Board():
                return self._board(part)
            case Pile():
                return self._cards(Cards(part, stacked=part.owner is None))
            case Cards():
                return self._cards(part)
            case Tricks():
                return self._tricks(part)
            case Dice():
                keys = [self._key(f"{part.pick} {n} {x}") for n, x in enumerate(part.values)]
                return _macro("dice", part, keys)
            case Tally():
                return _macro("tally", part)
            case ScoreSheet():
                return _macro("score_sheet", part, self._sitters())
            case Around():
                return self._around(part)
            case list() | tuple():
                return _macro("row", [self._draw(each) for each in part])
        raise TypeError(f"a scene cannot show this {type(part).__name__}")

    def _key(self, name: str) -> str:
        """Copies of one thing are told apart by their order."""
        self._keys[name] += 1
        return name if self._keys[name] == 1 else f"{name} #{self._keys[name]}"

    def _sitters(self) -> list[tuple[int, str, str]]:
        """Each seat, its name as the move list has it, and who sits there."""
        people = ["you" if s == self.seat else name for s, name in enumerate(self.players)]
        return list(zip(range(len(people)), self.seat_names, people, strict=True))

    def _around(self, around: Around) -> Markup:
        sitters = self._sitters()
        if len(around.seats) != len(sitters):
            raise ValueError(f"Around needs a part for each of the {len(sitters)} seats")
        # On a shared device, whoever holds the cards must have them nearest.
        if self.seat is not None and _hides_cards(around.seats[self._near]):
            self._near = self.seat
        places = []
        for sitter in (*sitters[self._near + 1 :], *sitters[: self._near + 1]):
            self._is_far = sitter[0] != self._near
            own = around.seats[sitter[0]]
            parts = own if isinstance(own, list | tuple) else [own]
            tallies = [self._draw(part) for part in parts if isinstance(part, Tally)]
            rest = self._draw([part for part in parts if not isinstance(part, Tally)])
            places.append((sitter, tallies, rest))
        return _macro("around", places[:-1], self._draw(around.centre), places[-1])

    def _board(self, board: Board) -> Markup:
        layout, cells, pieces = layout_of(board.grid), [], []
        if strays := {*board.pieces, *board.highlight, *board.labels} - layout.centres.keys():
            raise ValueError(f"the grid has no cell called {min(map(repr, strays))}")
        for cell, at in layout.centres.items():
            stack = _stack(board.pieces.get(cell))
            label, is_lit = str(board.labels.get(cell, "")), cell in board.highlight
            said = ", ".join(filter(None, [cell, label, *map(self._piece_name, reversed(stack))]))
            looks = {"dark": cell in layout.dark, "lit": is_lit, "named": label, "taken": stack}
            classes = " ".join(["cell", *(name for name, holds in looks.items() if holds)])
            cells.append(_once("cell", layout.shape, cell, at, classes, label, said))
            shown = stack[-_PIECES_SHOWN:]
            for level, piece in enumerate(shown):
                own = f"{cell} {level} {piece.seat}" if piece.key is None else piece.key
                place = _place(level, len(shown), side_by_side=layout.shape == "track")
                count = len(stack) if level == len(shown) - 1 and layout.shape != "track" else 0
                key = self._key(f"piece {own}")
                pieces.append(_once("piece", key, piece.seat, piece.text, at, place, count))
        return _macro("board", layout, cells, pieces, board.sides, self._owned_sides(board))

    def _piece_name(self, piece: Piece) -> str:
        owner = "" if piece.seat is None else self.seat_names[piece.seat]
        return f"{owner} {piece.name or piece.text}".strip() or "a piece"

    def _owned_sides(self, board: Board) -> str:
        rows, columns = board.grid.rows, board.grid.columns
        top, bottom = (rows[0], rows[-1]) if board.grid._shape == "hex" else (rows[-1], rows[0])
        return " ".join(
            f"{self.seat_names[seat]} has the side from {cells[0]} to {cells[-1]}."
            for seat, cells in zip(
                board.sides, (top, columns[-1], bottom, columns[0]), strict=False
            )
            if seat is not None
        )

    def _cards(self, part: Cards) -> Markup:
        cards = _listed(part.cards)
        count = f"{len(cards)} card{'' if len(cards) == 1 else 's'}"
        if part.stacked:
            top = cards[-1] if cards else None
            said = [part.label, count, f"{self._name(top)} on top" if top else ""]
            shown = [self._card(card) for card in cards[-2:]]
            return _macro("stack", part, shown, len(cards), ", ".join(filter(None, said)))
        is_hidden = not any(cards)
        if is_hidden:
            cards = cards[:_BACKS_SHOWN]
        drawn = [self._card(card, is_pick=part.pick is None) for card in cards]
        is_wordy = any(card and self._face(card) for card in cards)
        most = _CARDS_IN_A_FAR_ROW if self._is_far and not is_hidden else _CARDS_IN_A_ROW
        length = len(drawn) if is_wordy else ceil(len(drawn) / (ceil(len(drawn) / most) or 1))
        rows = [drawn[start : start + length] for start in range(0, len(drawn), length or 1)]
        names = [self._name(card) for card in cards if card and part.pick]
        said_of_all = ", ".join(filter(None, [part.label, count, *names]))
        return _macro("spread", part, rows, said_of_all, is_hidden, is_wordy)

    def _tricks(self, tricks: Tricks) -> Markup:
        current = tricks.plays[len(tricks.winners) * tricks.seats :]
        is_whole, is_old = not current and bool(tricks.last), not tricks.plays
        plays = [
            (
                (seat - self._near) % tricks.seats,
                seat,
                self._card(card, origin=seat, slides=not is_old),
            )
            for seat, card in current or tricks.last
        ]
        last = [self._card(card, slides=False) for _, card in tricks.last]
        return _macro("trick", tricks, plays, last, is_whole, is_old, self.seat_names)

    def _face(self, card: str) -> Face | None:
        return self.kit.face(card) if self.kit else None

    def _name(self, card: str) -> str:
        return face.title if (face := self._face(card)) else name_of(card)

    def _card(
        self,
        card: str | None,
        is_pick: bool = False,
        origin: int | None = None,
        slides: bool = True,
    ) -> Markup:
        if card is None:
            return _once("back")
        key = self._key(f"card {card}") if slides else None
        if is_standard(card):
            picture = _once("standard_face", suit_of(card), value_of(card), rank_of(card))
            return _once("card", card, key, is_pick, origin, name_of(card), picture)
        said = name_of(card)
        if face := self._face(card):
            face = Face(face.title, self.reword("card", face.text, card), picture=face.picture)
            said = ", ".join(
                filter(None, [face.title, name_of(card) if rank_of(card) else "", face.text])
            )
        colour = _colours(tuple((self.kit and self.kit.deck) or [card])).get(suit_of(card))
        picture = _once("own_face", suit_of(card), colour, value_of(card), face)
        return _once("card", card, key, is_pick, origin, said, picture)


def _listed(cards: Pile | Sequence[str | None]) -> list[str | None]:
    if isinstance(cards, str):
        raise TypeError(f"give Cards a list, as in [{cards!r}]")
    return [*[None] * cards.hidden, *cards] if isinstance(cards, Pile) else [*cards]


def _hides_cards(part: Part) -> bool:
    if isinstance(part, list | tuple):
        return any(map(_hides_cards, part))
    cards = part.cards if isinstance(part, Cards) else part
    return isinstance(cards, Pile) and cards.hidden > 0


def _stack(standing: int | Piece | Sequence[int | Piece] | None) -> list[Piece]:
    pieces = [standing] if isinstance(standing, int | Piece) else standing or ()
    return [piece if isinstance(piece, Piece) else Piece(int(piece)) for piece in pieces]


def _place(level: int, count: int, side_by_side: bool) -> tuple[int, int, float]:
    """A piece's offset in its cell, and its scale."""
    if count == 1:
        return (0, 11, 0.8) if side_by_side else (0, 0, 1)
    if not side_by_side:
        gap = min(11, 36 // (count - 1))
        return 0, gap * (count - 1) // 2 - gap * level, 0.85
    across = 2 if count <= 4 else 3
    row, column = divmod(level, across)
    step, rows = 92 // across, ceil(count / across)
    return step * (2 * column - across + 1) // 2, step * (2 * row - rows + 1) // 2, 1.2 / across


@lru_cache(maxsize=256)
def _colours(deck: Iterable[str]) -> dict[str, int]:
    suits = [suit for suit in dict.fromkeys(map(suit_of, deck)) if suit]
    free = [n for n, colour in enumerate(COLOURS) if colour not in suits] or [0]
    others = [suit for suit in suits if suit not in COLOURS]
    named = {suit: COLOURS.index(suit) for suit in suits if suit in COLOURS}
    return named | {suit: free[n % len(free)] for n, suit in enumerate(others)}


@cache
def _macros() -> dict[str, Callable[..., Markup]]:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        auto_reload=False,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    modules = (
        environment.get_template(name).module for name in environment.list_templates(["html"])
    )
    return {name: macro for module in modules for name, macro in vars(module).items()}


def _macro(name: str, *arguments: Any) -> Markup:
    return _macros()[name](*arguments)


@lru_cache(maxsize=8192, typed=True)
def _once(name: str, *arguments: Hashable) -> Markup:
    return _macro(name, *arguments)
