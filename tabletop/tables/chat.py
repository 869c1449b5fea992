"""Chat among the players."""

from .commits import Change
from .events import LineHidden, Said
from .limits import MAX_CHAT_LENGTH, MAX_CHAT_LINES, MAX_COMMITS
from .names import clean_line
from .refusals import Refused
from .table import Table

HIDDEN = "(Hidden by an admin.)"


def say(table: Table, seat: int, text: str) -> Change:
    require_room(table)
    return Change((Said(seat, clean_line(text, "text", MAX_CHAT_LENGTH)),), seat)


def require_room(table: Table) -> None:
    if table.chat_lines >= MAX_CHAT_LINES or table.version >= MAX_COMMITS:
        raise Refused("not-now", "This table's chat is full.")


def hide(table: Table, number: int) -> Change | None:
    if not 1 <= number <= table.chat_lines:
        raise Refused("not-found", "The chat has no such line.")
    return None if number in table.hidden_lines else Change((LineHidden(number),))


def lines(table: Table, hidden: frozenset[int]) -> tuple[Said, ...]:
    """The latest lines. What is hidden now is hidden at earlier versions too."""
    if not hidden:
        return table.chat
    numbered = enumerate(table.chat, table.chat_lines - len(table.chat) + 1)
    return tuple([Said(line.seat, HIDDEN) if n in hidden else line for n, line in numbered])
