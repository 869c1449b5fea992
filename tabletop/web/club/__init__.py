"""The pages of a club. Importing a module adds its routes to the pages' blueprint."""

from . import admin, arrivals, inbox, me, notices, people, tournaments

__all__ = ["admin", "arrivals", "inbox", "me", "notices", "people", "tournaments"]
