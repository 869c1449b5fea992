"""Players that can play any ruleset, and games between bots."""

from ..rules.bot import Bot
from ..rules.hooks import hookimpl
from .general import GeneralPlayer


@hookimpl
def tabletop_bots() -> list[type[Bot]]:
    return [GeneralPlayer]
