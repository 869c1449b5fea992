"""Checks of the bots that plugins add: each is asked to think in positions of the checked games."""

import traceback
from collections.abc import Iterator, Sequence
from functools import partial
from time import perf_counter

from attrs import frozen

from ..bots.general import GeneralPlayer
from ..rules.bot import Bot, Plan, Sight
from ..rules.choices import is_forced
from ..rules.errors import PluginError
from ..rules.game import Position
from ..rules.registry import Registry
from ..rules.rng import Rng
from ..rules.values import Event, Viewer
from ..rules.watchdog import PLUGIN_FAULTS, Overrun, call_within
from .audit import Audit
from .faults import CheckFailed, Fault
from .match import replay

SHORT_SECONDS = 0.1
TURN_SECONDS = 1.0
"""What a server gives a bot unless its host says otherwise."""
_GRACE_SECONDS = 0.25
_STOP_SECONDS = 10.0
"""When a server would stop a bot's turn."""
_WARM_UP_SECONDS = 300.0
_SECONDS_A_LEVEL = 2.0
_MOST_QUESTIONS = 200


@frozen
class _Question:
    """A seat that is to act in a checked game, after as many actions as `told` has, less one."""

    audit: Audit
    position: Position
    seat: int
    told: Sequence[Sequence[Event]]

    def sight(self) -> Sight:
        describe = partial(self.position.game.describe, viewer=Viewer(self.seat))
        return Sight(
            self.position, Viewer(self.seat), lambda: [*filter(None, map(describe, self.told))]
        )


def added_bots(registry: Registry) -> list[type[Bot]]:
    """All but those that come with Tabletop, which are slow to load and nobody else's to mend."""
    shipped = {plugin.source for plugin in registry.plugins if GeneralPlayer in plugin.bots}
    return [
        bot for plugin in registry.plugins if plugin.source not in shipped for bot in plugin.bots
    ]


def check_bot(bot: type[Bot], audits: Sequence[Audit]) -> Iterator[str]:
    """Warnings about the bot, or `CheckFailed`."""
    __tracebackhide__ = True
    audit, played = audits[0], 0
    try:
        audits = [each for each in audits if call_within(_STOP_SECONDS, bot.plays, each.game)]
        if not audits:
            return
        call_within(_WARM_UP_SECONDS, bot.warm_up)
        questions = Rng("bots").shuffled([q for each in audits for q in _questions(each)])
        # Openings and endings are where a bot's assumptions most often fail.
        questions.sort(key=lambda q: 0 < len(q.told) - 1 < len(q.audit.actions) - 1)
        for level in bot.levels:
            deadline = perf_counter() + _SECONDS_A_LEVEL
            for question in questions[:_MOST_QUESTIONS]:
                audit, played = question.audit, len(question.told) - 1
                yield from _ask(bot, level, question)
                if perf_counter() > deadline:
                    break
    except PLUGIN_FAULTS as error:
        fault = error if isinstance(error, Fault) else _raised(bot, error)
        raise CheckFailed(fault, audit.game, audit.seed, audit.actions[:played]) from None


def _raised(bot: type[Bot], error: BaseException) -> Fault:
    cause = error.__cause__ if isinstance(error, PluginError) else None
    trace = "".join(traceback.format_exception(cause or error))
    did = "overruns its time, and was stopped" if isinstance(error, Overrun) else "raised an error"
    return Fault("bots", f'The bot "{bot.name}" {did}.\n{trace}'.strip())


def _questions(audit: Audit) -> Iterator[_Question]:
    steps, told = replay(audit.game, audit.seed, audit.actions), []
    stride = 1 + len(audit.actions) // _MOST_QUESTIONS
    for played, (seat, _) in enumerate(audit.actions):
        position, events = next(steps)
        told.append(events)
        # A server does not ask a bot that has only one action.
        if played % stride == 0 and not is_forced(position.legal(seat)):
            yield _Question(audit, position, seat, tuple(told))


def _ask(bot: type[Bot], level: str, question: _Question) -> Iterator[str]:
    who = f'The bot "{bot.name}" ({level})'
    plan, overrun = _think(bot(level), question, SHORT_SECONDS)
    if not isinstance(plan, Plan) or isinstance(plan.actions, str) or not plan.actions:
        raise Fault("bots", f"{who} must give a Plan with a tuple of actions, not {plan!r:.200}.")
    first = next(iter(plan.actions))
    if not (isinstance(first, str) and question.position.find(question.seat, first)):
        raise Fault("bots", f"{who} plans {first!r:.200}, which seat {question.seat} may not play.")
    if _has_illegal_step(plan, question):
        yield f"{who} plans an illegal action after a legal one, so it will be asked again."
    if overrun > _GRACE_SECONDS:
        # Twice, so that one stall of a busy machine fails nobody.
        overruns = (_think(bot(level), question, TURN_SECONDS)[1] for _ in range(2))
        if all(each > _GRACE_SECONDS for each in overruns):
            raise Fault("bots", f"{who} overruns its time. `think` must return within `seconds`.")
        yield f"{who} keeps to {TURN_SECONDS:g} s, but overruns {SHORT_SECONDS:g} s."


def _think(bot: Bot, question: _Question, seconds: float) -> tuple[object, float]:
    """The bot's answer, and by how many seconds it was late."""
    sight, started = question.sight(), perf_counter()
    rng = Rng(f"{question.audit.seed}/{len(question.told)}/bot")
    plan = call_within(_STOP_SECONDS, bot.think, sight, rng, seconds)
    return plan, perf_counter() - started - seconds


def _has_illegal_step(plan: Plan, question: _Question) -> bool:
    """Whether a later action is illegal, though no luck, secret or other seat has come between."""
    position, seat, rng = question.position, question.seat, Rng(0)
    for action in plan.actions:
        if position.game.secrets or rng.used or position.to_act != (seat,):
            return False
        if not (isinstance(action, str) and position.find(seat, action)):
            return True
        position, _ = position.play(seat, action, rng)
    return False
