"""The jobs behind hints, reviews and estimates."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from time import monotonic
from typing import Any

from tabletop.bots.general import GeneralPlayer
from tabletop.bots.goal import learns_choices
from tabletop.rules.bot import Bot, Plan, Sight
from tabletop.rules.game import Position
from tabletop.rules.rng import Rng
from tabletop.rules.values import Viewer
from tabletop.service.callers import new_seed
from tabletop.service.tables import advice, estimates
from tabletop.tables.commits import encode
from tabletop.tables.history import move_list
from tabletop.tables.log import Log
from tabletop.tables.picture import SeenAction
from tabletop.tables.review import Assessment, Decision, decisions, scores
from tabletop.tables.trials import MAX_TRIED, try_turn

from .context import service
from .players import bot_for

logger = logging.getLogger(__name__)

DECISION_SECONDS = 0.15
REVIEW_SECONDS = 60
"""A very long game gets less thought for each decision, so that its review fits in this."""


def give_hint(id: str, seat: int, version: int) -> None:
    log = service().tables.load(id)
    if seat not in log.table.to_act or log.table.questions[seat].version != version:
        return
    position = log.table.moment.position
    sight = Sight(position, Viewer(seat), partial(move_list, log, Viewer(seat)))
    plan = _think(
        bot_for(service(), log.game, advice.ADVISER), sight, service().settings.think_seconds
    )
    # In a game with secrets, trying an action on the true position could give them away.
    actions, _ = _follow(position, seat, plan.actions[: 1 if log.game.secrets else None])
    key = advice.hint_key(id, seat, version)
    service().queues.redis.set(key, encode(actions), ex=advice.HINT_KEPT)


def review_slice(id: str) -> None:
    """Judge decisions for about a second, then queue the rest behind any live turns."""
    log, stop = service().tables.load(id), monotonic() + advice.SLICE_SECONDS
    made, known = decisions(log), advice.assessments(service(), id)
    seconds = min(DECISION_SECONDS, REVIEW_SECONDS / len(made))
    bot = bot_for(service(), log.game, advice.ADVISER)
    found: dict[Any, bytes] = {}
    for decision in made:
        if decision.before.version not in known and (not found or monotonic() + seconds < stop):
            found[decision.before.version] = encode(_judge(bot, log, decision, seconds))
    if found:
        with service().queues.redis.pipeline() as pipeline:
            pipeline.hset(advice.review_key(id), mapping=found)
            pipeline.expire(advice.review_key(id), advice.REVIEW_KEPT)
            pipeline.execute()
    if len(known) + len(found) < len(made):
        advice.queue_review(service(), log, len(known) + len(found))


def estimate(id: str, at: int, seat: int, tried: list[str]) -> None:
    log = service().tables.load(id)
    position = try_turn(log.tables[at].moment, seat, tried).position
    bot = bot_for(service(), log.game, advice.ADVISER)
    seconds = min(service().settings.think_seconds, estimates.ESTIMATE_SECONDS)
    # A bot does not think about a forced move, so it has no chances to give for one.
    forced = list(_forced_line(position))
    choice = forced[-1]
    if choice.outcome:
        plan = Plan((), scores(choice.outcome, log.game.seats))
    else:
        plan = _think(bot, _all_seeing(bot, choice, choice.to_act[0]), seconds)
    actions: list[SeenAction] = []
    if len(forced) > 1:
        actions = [SeenAction.of(position.candidates(position.to_act[0])[0])]
    elif position.to_act:
        actions, _ = _follow(position, position.to_act[0], plan.actions)
    found = estimates.Estimate(True, tuple(actions), _rounded(plan.chances))
    key = estimates.estimate_key(id, at, tried)
    service().queues.redis.set(key, encode(found), ex=advice.HINT_KEPT)


def _forced_line(position: Position) -> Iterator[Position]:
    """The position, and those that follow for as long as the seat to act has no choice."""
    rng = Rng(0)
    for _ in range(MAX_TRIED):
        yield position
        if not position.to_act or len(legal := position.candidates(position.to_act[0])) > 1:
            return
        position, _events = position.play(position.to_act[0], legal[0].text, rng)


def _all_seeing(bot: Bot | None, position: Position, seat: int) -> Sight:
    # Choices that were learnt from a seat's own view mean nothing for a revealed one.
    recalls = isinstance(bot, GeneralPlayer) and bot.network and learns_choices(position.game)
    return Sight(position, Viewer(seat, revealed=not recalls))


def _rounded(chances: Sequence[float] | None) -> tuple[float, ...] | None:
    return tuple(round(float(chance), 3) for chance in chances) if chances else None


def _judge(bot: Bot | None, log: Log, decision: Decision, seconds: float) -> Assessment:
    position, seat = decision.before.position.after(()), decision.seat
    if len(position.candidates(seat)) < 2:
        return Assessment()
    plan = _think(bot, _all_seeing(bot, position, seat), seconds)
    actions, reached = _follow(position, seat, plan.actions)
    played = tuple(log.changes[play.version].action for play in decision.plays)
    same = not played or played[: len(plan.actions)] == plan.actions
    same = same or reached == decision.plays[-1].position
    return Assessment(_rounded(plan.chances), () if same else tuple(actions))


def _think(bot: Bot | None, sight: Sight, seconds: float) -> Plan:
    try:
        return bot.think(sight, Rng(new_seed()), seconds) if bot else Plan(())
    except (Exception, SystemExit):
        logger.exception("The adviser failed at a game of %s", sight.game.ruleset.id)
        return Plan(())


def _follow(
    position: Position, seat: int, texts: Sequence[str]
) -> tuple[list[SeenAction], Position]:
    """The plan's actions as far as they are certain, and where they lead."""
    actions, rng = [], Rng(0)
    for text in texts:
        action = position.find(seat, text)
        if action is None or rng.used:
            break
        actions.append(SeenAction.of(action))
        position, _ = position.play(seat, text, rng)
    return actions, position
