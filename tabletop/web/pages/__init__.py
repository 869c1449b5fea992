"""The pages that people use. Importing a module adds its routes to the blueprint."""

from . import files, lab, lessons, lobby, new_table, puzzles, table
from .blueprint import pages
from .errors import refusal_page, wants_page

__all__ = [
    "files",
    "lab",
    "lessons",
    "lobby",
    "new_table",
    "pages",
    "puzzles",
    "refusal_page",
    "table",
    "wants_page",
]
