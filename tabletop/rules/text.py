"""What a line that somebody has typed may hold."""

import unicodedata

# They would reorder the words around a name, such as who won.
_DIRECTION_OVERRIDES = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))


def has_control_character(line: str) -> bool:
    return any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_OVERRIDES for c in line)
