"""How much one table may hold, and the checks on what people type into it."""

from ..rules.text import has_control_character
from .refusals import Refused

MAX_GAME_COMMITS = 10_000
"""A game that reaches this version ends as a draw."""
MAX_COMMITS = 12_000
"""Room after the longest game for chat, keys and a rematch."""
MAX_CHAT_LINES = 1_000
MAX_CHAT_LENGTH = 500
MAX_NAME_LENGTH = 40
MAX_TITLE_LENGTH = 80
MAX_KEYS = 20
"""Tokens and people for one seat."""
MAX_STEPS_UNDONE = 20
"""In one turn, without asking the other people."""
MAX_MINOR_COMMANDS = 300
"""For one seat: offers withdrawn, standing answers and new names. A full log forces a draw."""
MAX_SEATS_FREED = 200
MAX_ACTION_LENGTH = 200
MAX_COMMENTS = 1_000
MAX_COMMENT_LENGTH = 500
MAX_NESTING = 20
MAX_EXPORT_BYTES = 8_000_000


def one_line(text: str, field: str, most: int) -> str:
    """`text` with its white space folded, if it is neither empty, too long nor unprintable."""
    line = " ".join(text.split())
    if not line:
        raise Refused("bad-field", f"The {field} is empty.", field)
    if len(line) > most:
        raise Refused("bad-field", f"The {field} is longer than {most} characters.", field)
    if has_control_character(line):
        raise Refused("bad-field", f"The {field} holds a control character.", field)
    return line
