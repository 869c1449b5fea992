"""The service that this process's jobs share."""

from functools import cache

from tabletop.service.core import Service
from tabletop.service.settings import Settings


@cache
def service() -> Service:
    return Service(Settings.inherited())
