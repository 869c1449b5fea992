"""The pages of a club. Importing a module adds its routes to the blueprint."""

from . import admin, arrivals, inbox, me, notices, people
from .blueprint import pages

__all__ = ["admin", "arrivals", "inbox", "me", "notices", "pages", "people"]
