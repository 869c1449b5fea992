"""The layout of all that one search reads and writes.

It is a single numpy record, which compiled functions pass to each other as one pointer.

- A square is a number, from a1 = 0 to h8 = 63. A set of squares has one bit for each.
- A stack is a 1 followed by a bit for each checker, bottom first: 0b110 is Red on Black.
- A path has seven bits for each square, plus one, with the first square lowest. A turn that
  begins with the top of a stack has `SPLIT` plus their number in the ninth place.
"""

from typing import Any, TypeAlias

import numpy as np

EMPTY = 1
TALLEST = 8
STACKS = 2 << TALLEST
PATH_BITS = 7
SPLIT = 64
SPLIT_SHIFT = PATH_BITS * TALLEST

MAX_DEPTH = 20
MOST_TURNS = 1 << 16
"""How many turns are listed for one position. Only crowds of very tall stacks have more."""
MERGE_SLOTS = 1 << 15
TABLE_SLOTS = 1 << 17
MOST_PROPOSALS = 8
LANDINGS = (TALLEST, TALLEST + 1, TALLEST + 1, 2)
"""Steps by how many went before, the heights that meet, and whether the lower is one's own."""

TURN = np.dtype(
    [
        # The position after the turn, less the stacks that it left alone, which are in `cells`.
        ("key", "i8"),
        ("held", "i8", 2),  # the squares on which each seat is on top
        ("full", "i8"),  # the squares whose stacks are of full height
        ("material", "f8"),  # the worth of all stacks to Red
        ("power", "i2", 2),  # the sum of the squared heights of each seat's stacks
        ("tally", "i2", 2),  # each seat's losses, or in the classic game its reserves
        ("saved", "i2", 2),  # each seat's reserves under the house rule
        ("turns_left", "i2"),
        ("square", "i2"),  # where the moving stack stands
        ("stack", "i2"),
        ("source", "i2"),  # where it came from
        ("left", "i2"),  # what it left there
        ("steps", "i2"),
        # How it came about.
        ("path", "i8"),
        ("barred", "i8"),  # the squares that it may not step back onto
        ("landing", "i8"),  # the turn, by its place, in which the stack last grew or was chosen
        ("tried", "i8"),  # if this is such a turn, the squares tried since
        ("promise", "f8"),  # its place in the order of search
    ],
    align=True,
)

ENTRY = np.dtype(
    [("key", "i8"), ("path", "i8"), ("score", "f8"), ("depth", "i4"), ("bound", "i4")], align=True
)

STANDING = ("tempo", "power", "scarcity", "waiting", "stalemate", "reserve", "any_reserve")
DANGERS = ("escape", "loose", "bargain", "push", "drop", "sweep")
HOUSE = ("king", "saved", "any_saved", "dropped_on")
WEIGHTS = np.dtype([(name, "f8") for name in STANDING + DANGERS + HOUSE])

MOST_OBJECTIVES = 16
OBJECTIVE = np.dtype(
    [
        ("squares", "i8"),
        ("needed", "i8"),
        ("seat", "i8"),
        ("waits", "i8"),  # whether it must outlast the reply
        ("weights", "i1", STACKS),
    ]
)
"""A house rule's way to win: the seat's stacks on the squares weigh as much as is needed."""

MEMORY = np.dtype(
    [
        # The rules.
        ("classic", "?"),
        ("backtracking", "?"),
        ("splits", "?"),
        ("saves", "?"),
        ("hill", "i8"),
        ("goal", "f8"),  # 1, or -1 when playing to lose
        ("max_height", "i8"),
        ("quiet_turns", "i8"),
        ("squares", "i8"),
        ("reach", "i8", (2, 64, TALLEST + 1)),  # where a stack can go, by seat, square and height
        ("objective_count", "i8"),
        ("objectives", OBJECTIVE, MOST_OBJECTIVES),
        ("eagerness", "f8"),  # the worth of having all but met one
        ("has_bans", "?"),
        ("banned", "u1", LANDINGS),
        ("distance", "i1", (64, 64)),
        ("height", "i1", STACKS),
        ("blacks", "i1", STACKS),
        ("keys", "i8", (STACKS, 64)),
        # The evaluation.
        ("worth", "f8", (STACKS, 64)),
        ("weights", WEIGHTS),
        ("contempt", "f8"),  # how much worse than level a draw is to the seat that searches
        # The position. A cell means something only while its square is held.
        ("cells", "i2", 64),
        ("seat", "i8"),
        # The limits, and the answer.
        ("barred_steps", "i8", 64),  # first steps that the table's rules forbid, by their source
        ("barred_drops", "i8"),
        ("proposed", "i8", MOST_PROPOSALS),  # the keys of turns that are not wanted again
        ("proposals", "i8"),
        ("most_steps", "i8"),
        ("noise", "f8"),
        ("salt", "i8"),
        ("most_work", "f8"),
        ("deadline", "f8"),
        ("search", "i8"),  # mixed into the table's keys, so that an earlier search's do not count
        ("work", "i8"),
        ("next_look", "i8"),
        ("stopped", "?"),
        ("best_path", "i8"),
        ("best_score", "f8"),
        ("best_stops_early", "?"),
        # Working space. Pages that are never written cost nothing.
        ("killers", "i8", (MAX_DEPTH, 2)),
        ("merged", "i4", MERGE_SLOTS),
        ("table", ENTRY, TABLE_SLOTS),
        ("turns", TURN, 1 + MAX_DEPTH * MOST_TURNS),  # the root, then a list for each ply
    ],
    align=True,
)

Memory: TypeAlias = Any
Turn: TypeAlias = Any
