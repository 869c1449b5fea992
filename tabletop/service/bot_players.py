"""The bot that a worker seats."""

import logging
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from cachetools import LRUCache, cached

from ..bots.trainee import is_trained_level, read_network, trainee
from ..rules.bot import Bot
from ..rules.errors import PluginError
from ..rules.game import Game
from . import learning
from .core import Service
from .deadline import loading

if TYPE_CHECKING:
    from ..bots.learning.network import Network

logger = logging.getLogger(__name__)


def bot_for(service: Service, game: Game, level: str) -> Bot | None:
    """The trained bot, if one has beaten the usual one at these rules; or else that one."""
    registry = service.registry
    if (usual := registry.bot(game, level)) is None:
        return None
    network = _learnt(service, game) if is_trained_level(registry, game, level) else None
    try:
        with loading():
            return trainee(registry, game)(level, network) if network else usual(level)
    except (Exception, SystemExit) as error:
        raise PluginError(usual.name, f"seating it raised {type(error).__name__}") from error


def _learnt(service: Service, game: Game) -> "Network | None":
    digest = learning.record_of(service, game).digest
    return _read(service, game, digest) if digest else None


@cached(LRUCache(4), key=lambda service, game, digest: digest)
def _read(service: Service, game: Game, digest: str) -> "Network | None":
    try:
        return read_network(learning.weights_of(service, game) or b"")
    except (BadZipFile, EOFError, LookupError, ValueError):
        logger.exception("What was learnt of %s cannot be read", game.ruleset.id)
        return None
