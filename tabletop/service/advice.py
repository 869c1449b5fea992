"""Asking the strong bot what it would play."""

import logging
from collections.abc import Callable, Sequence

from attrs import frozen

from ..bots.general import GeneralPlayer
from ..bots.goal import learns_choices
from ..rules.bot import Plan, Sight
from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Viewer
from ..tables.picture import SeenAction
from .bot_players import bot_for
from .callers import new_seed
from .core import Service

logger = logging.getLogger(__name__)


@frozen
class Advice:
    plan: Plan
    actions: tuple[SeenAction, ...]
    """The plan's actions, as far as luck has no say in them."""
    reached: Position


def ask_bot(
    service: Service,
    position: Position,
    viewer: Viewer,
    seconds: float,
    history: Callable[[], Sequence[str]] = tuple,
) -> Advice:
    """The strong bot's turn for the viewer's seat, which is empty if it fails. Only for a job."""
    game, plan = position.game, Plan(())
    bot = bot_for(service, game, "strong")
    # Choices that were learnt from a seat's own view mean nothing for a revealed one.
    recalls = isinstance(bot, GeneralPlayer) and bot.network and learns_choices(game)
    sight = Sight(position, Viewer(viewer.seat) if recalls else viewer, history)
    try:
        plan = bot.think(sight, Rng(new_seed()), seconds) if bot else plan
    except (Exception, SystemExit):
        logger.exception("The bot failed to give advice in a game of %s", game.ruleset.id)
    actions, rng = [], Rng(0)
    for text in plan.actions:
        if rng.used or (action := position.find(sight.seat, text)) is None:
            break
        actions.append(SeenAction.of(action))
        position, _ = position.play(sight.seat, text, rng)
    return Advice(plan, tuple(actions), position)
