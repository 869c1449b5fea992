"""Playing a bout on, for a while or to its end."""

from functools import cache
from itertools import zip_longest
from time import perf_counter

from attrs import evolve

from tabletop.bots.general import GeneralPlayer
from tabletop.bots.match import play_on
from tabletop.bots.trainee import trainee
from tabletop.lab.bouts import UNTRAINED, Bout, Ending
from tabletop.rules.bot import Bot
from tabletop.rules.errors import PluginMissing
from tabletop.rules.game import Game, Position
from tabletop.rules.registry import Registry
from tabletop.rules.rng import Rng

from ..deadline import loading
from ..shelves import Shelf, network_on


def bots_of(bout: Bout, game: Game, registry: Registry, shelf: Shelf | None) -> list[Bot]:
    """Each seat's bot, warmed up."""
    advised = [GeneralPlayer.advised_by(bot) for bot in registry.bots if bot.advises]
    known = {(bot.name, level): bot for bot in [*registry.bots, *advised] for level in bot.levels}
    bots: list[Bot] = []
    for name, label, digest in zip_longest(bout.players, bout.levels, bout.learnt):
        level = label.removeprefix(UNTRAINED)
        if (name, level) not in known:
            raise PluginMissing(f"The bot {name} is not installed.")
        with loading():
            if digest and shelf:
                _warm_up(trained := trainee(registry, game))
                bots.append(trained(level, network_on(shelf, digest)))
            else:
                _warm_up(known[name, level])
                bots.append(known[name, level](level))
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
    turns, first, moves, effects = bout.turns, bout.first_player, list(bout.moves), bout.effects
    if happened:
        position = game.initial().after(event for group in happened for event in group)
    else:
        position, events = game.start(Rng(bout.setup_seed))
        happened.append(events)
        first = _alone(position)

    while not position.outcome and len(happened) <= bout.max_actions:
        rng = Rng(f"{bout.seed}/{len(happened)}")
        for played in play_on(position, bots, bout.seconds, rng, tuple(happened)):
            before, position = position, played.position
            happened.append(played.events)
            moves.append((played.seat, played.action, played.seed))
            effects = effects.after(before, played)
            opens_turn = not position.outcome and position.starts_turn(before)
            if opens_turn or position.to_act != before.to_act or len(happened) > bout.max_actions:
                break
        turns += opens_turn
        if opens_turn and first is None:
            first = _alone(position)
        if perf_counter() + bout.seconds > deadline:
            break

    bout = evolve(bout, actions=len(happened) - 1, turns=turns, first_player=first, happened=())
    bout = evolve(bout, moves=tuple(moves), effects=effects)
    if outcome := position.outcome:
        ending = Ending(
            outcome.winners, outcome.reason, outcome.scores, outcome.places, outcome.lost
        )
        return evolve(bout, ending=ending)
    if bout.actions >= bout.max_actions:
        return evolve(bout, ending=Ending((), None))
    stored = tuple(tuple(map(game.event_types.dump, group)) for group in happened)
    return evolve(bout, happened=stored)


def _alone(position: Position) -> int | None:
    return position.to_act[0] if len(position.to_act) == 1 else None
