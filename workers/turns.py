"""The job that plays a bot's turn."""

import logging
import time
from contextlib import suppress
from functools import partial

from rq import get_current_job
from rq.timeouts import JobTimeoutException

from tabletop.bots.even import level_at
from tabletop.bots.thinker import Thinker
from tabletop.rules.bot import EVEN
from tabletop.rules.errors import PluginError
from tabletop.rules.rng import Rng
from tabletop.rules.values import Viewer
from tabletop.service.bot_players import bot_for
from tabletop.service.callers import new_seed
from tabletop.service.even import height_for
from tabletop.service.queues import on_behalf_of
from tabletop.service.tables.bot_turns import stop_bot
from tabletop.service.tables.commands import execute
from tabletop.tables import play
from tabletop.tables.bot_seat import BotSeat
from tabletop.tables.commits import Change
from tabletop.tables.history import move_list
from tabletop.tables.log import Log
from tabletop.tables.referee import note_failure
from tabletop.tables.refusals import Refused

from .context import service

logger = logging.getLogger(__name__)

ANSWER_THOUGHT = 0.1
ANSWER_DELAY = 0.2
"""Where there are secrets, an answer out of turn always takes this long, whatever the bot holds."""
MAX_DEATHS = 5
"""A turn that has outlived so many workers is taken to be what kills them."""
_OVERRAN = "It ran far over its time."


def play_turn(id: str, seat: int, version: int) -> None:
    """Answer the question that opened at `version`, and go on while the turn is this seat's."""
    # A refusal means that the table has moved on, or cannot be opened and says so itself.
    with suppress(Refused):
        log = service().tables.load(id)
        if not _is_asked(log, seat, version):
            return
        job = get_current_job()
        if job and job.meta.get("deaths", 0) >= MAX_DEATHS:
            logger.error("The bot in seat %d of table %s keeps killing its worker", seat, id)
            stop_bot(service(), id, seat, "Its worker keeps dying.")
            return
        try:
            # The steps of its own turn are this job's to play, and need no jobs of their own.
            address = job.meta.get("address") if job else None
            with on_behalf_of(address), service().reactions.deferring():
                _play(log, seat, version)
        except (PluginError, JobTimeoutException) as error:
            logger.exception("The bot in seat %d of table %s failed", seat, id)
            # A timeout outside the bot and the rules may be Redis's doing, and gets another try.
            if isinstance(error.__cause__, JobTimeoutException):
                stop_bot(service(), id, seat, _OVERRAN)
            else:
                _give_up(service().tables.recent(id), seat, version, error)


def _is_asked(log: Log, seat: int, version: int) -> bool:
    return seat in log.table.bots_to_act and log.table.questions[seat].version == version


def _play(log: Log, seat: int, version: int) -> None:
    started, table = time.monotonic(), log.table
    level = table.player(seat).bot or ""
    if level == EVEN and not service().registry.bot(log.game, level):
        level = level_at(height_for(service(), log, seat), Rng(new_seed()))
    bot = bot_for(service(), log.game, level)
    if bot is None:
        raise PluginError(str(BotSeat(level)), "it is not installed")
    seconds = service().settings.think_seconds
    is_answer = log.game.secrets and seat not in table.moment.owners
    if is_answer:
        seconds = min(seconds, ANSWER_THOUGHT)
    thinker = Thinker(bot, seat, seconds, Rng(new_seed()))
    while True:
        action = thinker.choose(log.table.moment.position, partial(move_list, log, Viewer(seat)))
        if is_answer:
            time.sleep(max(started + ANSWER_DELAY - time.monotonic(), 0))
        log = execute(service(), log.id, partial(_act, seat, action, version))
        now = log.table
        if now.to_act != (seat,) or now.moment.turn != table.moment.turn or now.moment.revealed:
            return
        version = now.questions[seat].version


def _act(seat: int, action: str, version: int, log: Log, now: int) -> Change:
    return play.act(log.table, seat, action, version, new_seed())


def _give_up(log: Log, seat: int, version: int, error: Exception) -> None:
    """Record the failure. The bot is tried again, until the table has counted too many."""
    cause = f"{error}." if isinstance(error, PluginError) else _OVERRAN
    if log.table.moment.played_by == seat and seat in log.table.questions:
        version = log.table.questions[seat].version
    execute(service(), log.id, lambda log, now: note_failure(log.table, seat, version, cause))
