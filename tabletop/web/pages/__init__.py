"""The pages that people use. Importing a module adds its routes to the blueprint."""

from . import diagrams, files, live, lobby, new_table, table
from .blueprint import pages

__all__ = ["diagrams", "files", "live", "lobby", "new_table", "pages", "table"]
