"""The pages that people use. Importing a module adds its routes to the blueprint."""

from . import diagrams, files, live, lobby, new_table, table
from .blueprint import pages
from .errors import refusal_page, wants_page

__all__ = [
    "diagrams",
    "files",
    "live",
    "lobby",
    "new_table",
    "pages",
    "refusal_page",
    "table",
    "wants_page",
]
