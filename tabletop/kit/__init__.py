"""Parts to make a game from: grids, cards, dice and scores, drawn and kept secret for you."""

from .cards import STANDARD_DECK, Face, name_of, rank_of, suit_of
from .events import Dealt, Played, Rolled
from .grids import Grid
from .piles import Pile, Secret
from .ruleset import KitRuleset, put
from .scene import Around, Board, Cards, Dice, Piece, ScoreSheet, Tally
from .tricks import Tricks

__all__ = [
    "STANDARD_DECK",
    "Around",
    "Board",
    "Cards",
    "Dealt",
    "Dice",
    "Face",
    "Grid",
    "KitRuleset",
    "Piece",
    "Pile",
    "Played",
    "Rolled",
    "ScoreSheet",
    "Secret",
    "Tally",
    "Tricks",
    "name_of",
    "put",
    "rank_of",
    "suit_of",
]
