"""The table as the bot thinks of it: small tuples, with colours as their places in `COLOURS`."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import exp, inf, log
from typing import NamedTuple, TypeAlias

from tabletop import View

from ..cards import COLOURS, Card, CardType
from ..plays import LARGE, SMALL, Play, Pyramid, creations, plays_on
from ..state import PyramidBoard
from .weights import BELIEF

Kind: TypeAlias = tuple[CardType, str]
"""A card without its name: its type and the letters of its colours."""
Piece: TypeAlias = tuple[int, int]
"""A pyramid's colour and size."""
Row: TypeAlias = tuple[tuple[int, ...], ...]
"""A wizard's pyramids: for each colour their sizes, largest first."""


class CompactPlay(NamedTuple):
    kind: Kind
    owner: int
    before: Piece | None
    after: Piece | None
    is_spell: bool

    @classmethod
    def of(cls, play: Play, card: Card) -> "CompactPlay":
        before, after = (
            (COLOURS.index(p.colour), p.size) if p else None for p in (play.before, play.after)
        )
        return cls(kind_of(card), play.target.owner, before, after, play.type != "land")


class Seat(NamedTuple):
    row: Row
    tells: tuple[float, ...]
    """For each colour, the log of the odds that past play gives for its being the Focus."""
    hand: tuple[Kind, ...] = ()
    focus: int | None = None


class Outlook(NamedTuple):
    seats: tuple[Seat, ...]
    goal: int
    summons_destroy: bool
    stash: float

    def with_seat(self, seat: int, changed: Seat) -> "Outlook":
        seats = (*self.seats[:seat], changed, *self.seats[seat + 1 :])
        return Outlook(seats, self.goal, self.summons_destroy, self.stash)

    def spent(self, seat: int, kind: Kind) -> "Outlook":
        row, tells, hand, focus = self.seats[seat]
        place = hand.index(kind)
        return self.with_seat(seat, Seat(row, tells, hand[:place] + hand[place + 1 :], focus))

    def announced(self, seat: int, play: CompactPlay) -> "Outlook":
        """The card is gone and has told the table something, but has not yet taken effect."""
        outlook = self.spent(seat, play.kind)
        if play.owner != seat or not play.after or (play.before and play.before[1] > play.after[1]):
            return outlook
        row, tells, hand, focus = outlook.seats[seat]
        told = list(tells)
        has_choice = len(card_of(play.kind).playable_colours) > 1
        told[play.after[0]] += BELIEF["built"] + BELIEF["built by choice"] * has_choice
        return outlook.with_seat(seat, Seat(row, tuple(told), hand, focus))

    def resolved(self, play: CompactPlay) -> "Outlook":
        row, tells, hand, focus = self.seats[play.owner]
        row = _changed(row, play.before, play.after)
        return self.with_seat(play.owner, Seat(row, tells, hand, focus))

    def plays(self, seat: int) -> Iterator[CompactPlay]:
        for kind in dict.fromkeys(self.seats[seat].hand):
            for owner, each in enumerate(self.seats):
                for play in _plays(kind, owner, each.row, owner == seat, self.summons_destroy):
                    if self.stash == inf or self._is_in_stock(play.after):
                        yield play

    def _is_in_stock(self, piece: Piece | None) -> bool:
        return not piece or sum(s.row[piece[0]].count(piece[1]) for s in self.seats) < self.stash


def kind_of(card: Card) -> Kind:
    return card.type, card.letters


@cache
def card_of(kind: Kind) -> Card:
    return Card("any", *kind)


def outlook_of(state: PyramidBoard, view: View, summons_destroy: bool) -> Outlook:
    """What the view shows. `state` is the known state that was read from it."""
    # A wizard picks a Focus for which they hold cards, so a deck's main colours are likelier.
    cards = state.cards
    support = [sum(c.count for c in cards if colour in c.focus_colours) for colour in COLOURS]
    seats = []
    for seat, wizard in enumerate(state.wizards):
        shown = view["players"][seat].get("focus")
        possible = [shown["colour"]] if shown else set(COLOURS) - set(wizard.ruled_out)
        tells = tuple(
            log(support[at])
            + BELIEF["built"] * wizard.built[at]
            + BELIEF["built by choice"] * wizard.built_by_choice[at]
            if colour in possible and support[at]
            else -inf
            for at, colour in enumerate(COLOURS)
        )
        own = [each for each in reversed(state.pyramids) if each.owner == seat]
        row = tuple(tuple(each.size for each in own if each.colour == c) for c in COLOURS)
        hand = tuple(kind_of(cards[card]) for card in wizard.hand)
        focus = COLOURS.index(wizard.focus.colour) if wizard.focus else None
        seats.append(Seat(row, tells, hand, focus))
    stash = inf
    if "stash" in view:
        stash = view["stash"][COLOURS[0]][0] + sum(seat.row[0].count(SMALL) for seat in seats)
    return Outlook(tuple(seats), state.goal, summons_destroy, stash)


@lru_cache(maxsize=4096)
def belief(row: Row, tells: tuple[float, ...], goal: int) -> tuple[float, ...]:
    """How likely each colour is to be a wizard's Focus, to someone who has watched them play."""
    scores = [
        tell + BELIEF["standing"] * min(sum(sizes[:goal]), LARGE * goal)
        for tell, sizes in zip(tells, row, strict=True)
    ]
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    return tuple(each / sum(odds) for each in odds)


@lru_cache(maxsize=4096)
def _changed(row: Row, before: Piece | None, after: Piece | None) -> Row:
    sizes = [list(each) for each in row]
    if before:
        sizes[before[0]].remove(before[1])
    if after:
        sizes[after[0]].append(after[1])
    return tuple(tuple(sorted(each, reverse=True)) for each in sizes)


def _plays(
    kind: Kind, owner: int, row: Row, is_own: bool, summons_destroy: bool
) -> list[CompactPlay]:
    plays = list(_plays_on(kind, owner, None, summons_destroy)) if is_own else []
    for colour, sizes in enumerate(row):
        for size in dict.fromkeys(sizes):
            plays += _plays_on(kind, owner, (colour, size), summons_destroy)
    return plays


@cache
def _plays_on(
    kind: Kind, owner: int, on: Piece | None, summons_destroy: bool
) -> tuple[CompactPlay, ...]:
    card = card_of(kind)
    if on is None:
        plays = creations(0, card, owner)
    else:
        plays = plays_on(Pyramid(owner, COLOURS[on[0]], on[1]), 0, card, summons_destroy)
    return tuple(CompactPlay.of(play, card) for play in plays)
