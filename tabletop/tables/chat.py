"""Chat among the players."""

from .commits import Change
from .events import Said
from .limits import MAX_CHAT_LENGTH, MAX_CHAT_LINES, MAX_COMMITS, one_line
from .refusals import Refused
from .table import Table


def say(table: Table, seat: int, text: str) -> Change:
    require_room(table)
    return Change((Said(seat, one_line(text, "text", MAX_CHAT_LENGTH)),), seat)


def require_room(table: Table) -> None:
    if table.chat_lines >= MAX_CHAT_LINES or table.version >= MAX_COMMITS:
        raise Refused("not-now", "This table's chat is full.")
