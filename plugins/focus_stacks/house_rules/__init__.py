"""House rules for the checkerboard games. Each is a whole plugin, and an example to copy."""

from . import king_of_the_hill, no_backtracking, no_diagonals, opening_swap, reserves, split_stacks

SHIPPED = (no_diagonals, no_backtracking, split_stacks, reserves, king_of_the_hill, opening_swap)
