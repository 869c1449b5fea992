"""Fetching what `tabletop train` has learnt, for the arena's bots."""

from collections.abc import Sequence
from pathlib import Path

from tabletop.cli.stores import clear_errors, open_service
from tabletop.rules.game import Game
from tabletop.rules.registry import Registry
from tabletop.service.core import Service
from tabletop.service.learning import weights_of
from tabletop.service.settings import Settings
from tabletop.storage.connection import REDIS_ERRORS


def weights_in_folder(
    data_dir: Path, plugins_dir: Path | None, games: Sequence[Game]
) -> list[bytes | None]:
    with open_service(data_dir, None, plugins_dir) as service:
        return [weights_of(service, game) for game in games]


def weights_in_redis(url: str, registry: Registry, games: Sequence[Game]) -> list[bytes | None]:
    with clear_errors():
        try:
            service = Service(Settings(url), registry)
            return [weights_of(service, game) for game in games]
        except (ValueError, *REDIS_ERRORS):
            # Queueing the games fails next, and explains what is wrong with the address.
            return [None] * len(games)
