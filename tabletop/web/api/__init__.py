"""The JSON API."""

from . import people, routes, tournaments
from .operations import api

__all__ = ["api", "people", "routes", "tournaments"]
