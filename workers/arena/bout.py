"""One game between bots, in a form that JSON can carry from one worker to the next."""

from functools import cache
from itertools import zip_longest
from time import perf_counter

from attrs import evolve, frozen

from tabletop.bots.general import GeneralPlayer
from tabletop.bots.match import play_on
from tabletop.bots.trainee import trainee
from tabletop.rules.bot import Bot
from tabletop.rules.errors import PluginMissing
from tabletop.rules.events import StoredEvent
from tabletop.rules.game import Game, Position
from tabletop.rules.registry import Registry, Setup
from tabletop.rules.rng import Rng

from ..deadline import loading
from ..shelves import Shelf, network_on

UNTRAINED = "untrained:"
"""Before a level, it keeps that seat from using what was learnt."""


@frozen
class Ending:
    """`reason` is None for a game that was stopped at its limit."""

    winners: tuple[int, ...]
    reason: str | None


@frozen
class Bout:
    """A game and how far it has got. `levels` and `players`, the bots' names, are by seat."""

    setup: Setup
    levels: tuple[str, ...]
    players: tuple[str, ...]
    seconds: float
    seed: int
    max_actions: int
    learnt: tuple[str | None, ...] = ()
    """For each seat, the digest of the weights that it plays with, if any."""
    happened: tuple[tuple[StoredEvent, ...], ...] = ()
    """The events of the setup, then those of each action. They are dropped at the end."""
    actions: int = 0
    turns: int = 1
    first_player: int | None = None
    """The first seat to have a turn alone."""
    ending: Ending | None = None


def bots_of(bout: Bout, game: Game, registry: Registry, shelf: Shelf | None) -> list[Bot]:
    """Each seat's bot, warmed up."""
    advised = [GeneralPlayer.advised_by(bot) for bot in registry.bots if bot.advises is True]
    known = {(bot.name, level): bot for bot in [*registry.bots, *advised] for level in bot.levels}
    bots: list[Bot] = []
    for name, label, digest in zip_longest(bout.players, bout.levels, bout.learnt):
        level = label.removeprefix(UNTRAINED)
        if (name, level) not in known:
            raise PluginMissing(f"The bot {name} is not installed.")
        with loading():
            if digest and shelf:
                bots.append(trainee(registry, game)(level, network_on(shelf, digest)))
            else:
                bots.append(known[name, level](level))
            _warm_up(type(bots[-1]))
    return bots


@cache
def _warm_up(bot: type[Bot]) -> None:
    bot.warm_up()


def advance(bout: Bout, registry: Registry, budget: float, shelf: Shelf | None = None) -> Bout:
    """Play on for about `budget` seconds, but for at least one seat's turn or answer.

    Each of those takes its random numbers from the seed and the count of actions, so the game
    is the same wherever it is cut.
    """
    game = registry.game(bout.setup)
    bots = bots_of(bout, game, registry, shelf)
    deadline = perf_counter() + budget
    happened = [[game.event_types.load(event) for event in group] for group in bout.happened]
    turns, first = bout.turns, bout.first_player
    if happened:
        position = game.initial().after(event for group in happened for event in group)
    else:
        position, events = game.start(Rng(f"{bout.seed}/setup"))
        happened.append(events)
        first = _alone(position)

    while not position.outcome and len(happened) <= bout.max_actions:
        rng = Rng(f"{bout.seed}/{len(happened)}")
        for played in play_on(position, bots, bout.seconds, rng, tuple(happened)):
            before, position = position, played.position
            happened.append(played.events)
            opens_turn = not position.outcome and position.starts_turn(before)
            if opens_turn or position.to_act != before.to_act or len(happened) > bout.max_actions:
                break
        turns += opens_turn
        if opens_turn and first is None:
            first = _alone(position)
        if perf_counter() + bout.seconds > deadline:
            break

    bout = evolve(bout, actions=len(happened) - 1, turns=turns, first_player=first, happened=())
    if outcome := position.outcome:
        return evolve(bout, ending=Ending(outcome.winners, outcome.reason))
    if bout.actions >= bout.max_actions:
        return evolve(bout, ending=Ending((), None))
    stored = tuple(tuple(map(game.event_types.dump, group)) for group in happened)
    return evolve(bout, happened=stored)


def _alone(position: Position) -> int | None:
    return position.to_act[0] if len(position.to_act) == 1 else None
