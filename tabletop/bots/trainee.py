"""Who is trained for a table, and whether that is likely to help."""

from functools import lru_cache
from typing import TYPE_CHECKING

from ..rules.bot import can_advise
from ..rules.game import Game
from ..rules.registry import Registry
from .general import VISITS_PER_ACTION, GeneralPlayer
from .goal import changes

if TYPE_CHECKING:
    from .learning.network import Network

TRAINED_LEVELS = tuple(VISITS_PER_ACTION)
STANDARD = "strong"
"""The level at which a trained bot must beat the untrained one."""


def trainee(registry: Registry, game: Game) -> type[GeneralPlayer]:
    """The general player, advised by the table's usual bot if that can advise."""
    usual = registry.bot(game, STANDARD)
    if usual and issubclass(usual, GeneralPlayer):
        return usual
    return GeneralPlayer.advised_by(usual) if usual and can_advise(usual, game) else GeneralPlayer


@lru_cache(maxsize=4)
def read_network(weights: bytes) -> "Network":
    from .learning.network import Network  # Untrained bots have no need of numpy.

    return Network.from_bytes(weights)


def is_trained_level(registry: Registry, game: Game, level: str) -> bool:
    """Whether a seat of this level plays with what was learnt."""
    adviser = trainee(registry, game).adviser
    return level in TRAINED_LEVELS and (adviser is None or level in adviser.levels)


def would_gain(registry: Registry, game: Game, level: str) -> bool:
    """Whether no bot knows the game, or none knows a rule that changes how it goes or ends."""
    bot = registry.bot(game, level)
    if not (bot and issubclass(bot, GeneralPlayer) and is_trained_level(registry, game, level)):
        return False
    if bot.adviser is None:
        return True
    return changes(game, "decide", "proceed", "outcome", known=bot.adviser.house_rules or ())
