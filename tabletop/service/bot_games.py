"""A game between bots that can be paused, sent to another process as JSON, and played on."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import zip_longest
from time import perf_counter, process_time

from attrs import evolve, field, frozen

from ..bots.general import GeneralPlayer
from ..bots.match import Played, play_on
from ..bots.trainee import read_network, trainee
from ..rules.bot import Bot
from ..rules.errors import PluginChanged, PluginError, PluginMissing
from ..rules.events import StoredEvent
from ..rules.game import Game, Position
from ..rules.registry import Registry, Setup
from ..rules.rng import Rng
from ..rules.values import Outcome
from ..tables import play, seating
from ..tables.commits import Change
from ..tables.events import Created, Finished, MetadataSet
from ..tables.refusals import Refused
from .deadline import loading
from .tables.drafts import Draft

logger = logging.getLogger(__name__)


STOPPED = "Stopped at the limit of actions"


@contextmanager
def refusing_plugin_faults() -> Iterator[None]:
    try:
        yield
    except (PluginError, PluginMissing, PluginChanged) as error:
        logger.info("A game between bots failed", exc_info=True)
        raise Refused("plugin-failed", str(error)) from error


@frozen
class BotGame:
    """A game with no table, and how far it has got. `players` are the bots' names, by seat."""

    setup: Setup
    levels: tuple[str, ...]
    players: tuple[str, ...]
    seconds: float
    seed: int
    max_actions: int
    trained: tuple[bool, ...] = ()
    """For each seat, whether it plays with the weights that `advance` is given."""
    happened: tuple[tuple[StoredEvent, ...], ...] = ()
    """The events of the setup, then those of each action. They are dropped at the end."""
    moves: tuple[tuple[int, str, str], ...] = ()
    """Each is a seat, its action, and the seed of any luck in it: enough to play it again."""
    turns: int = 1
    first_player: int | None = None
    """The first seat to have a turn alone."""
    is_over: bool = False
    """Whether it has ended, or was stopped at `max_actions`."""
    cpu_seconds: float = field(default=0, eq=False)
    """Less the loading of its bots. One that only waits counts a tenth of the time it takes."""

    @refusing_plugin_faults()
    def advance(
        self,
        registry: Registry,
        seconds: float,
        weights: bytes | None = None,
        watch: Callable[[Position, Played], None] | None = None,
    ) -> "tuple[BotGame, Outcome | None]":
        """Play on for about so many seconds, but for at least one seat's turn or answer.

        Each of those takes its random numbers from the seed and the count of actions, so the game
        is the same wherever it is paused. For each action, `watch` is given the position before it,
        and a value with its `seat`, `action`, `seed`, `events` and the new `position`. If a plugin
        fails or is missing, it raises `Refused`.
        """
        game = registry.game(self.setup)
        bots = self._bots(game, registry, weights)
        began, cpu = perf_counter(), process_time()
        happened = [[game.event_types.load(event) for event in group] for group in self.happened]
        turns, first, moves = self.turns, self.first_player, list(self.moves)
        if happened:
            position = game.initial().after(event for group in happened for event in group)
        else:
            position, events = game.start(Rng(self._setup_seed))
            happened.append(events)
            first = _alone(position)

        while not position.outcome and len(moves) < self.max_actions:
            rng = Rng(f"{self.seed}/{len(happened)}")
            for played in play_on(position, bots, self.seconds, rng, tuple(happened)):
                before, position = position, played.position
                happened.append(played.events)
                moves.append((played.seat, played.action, played.seed))
                if watch:
                    watch(before, played)
                opens_turn = not position.outcome and position.starts_turn(before)
                if opens_turn or position.to_act != before.to_act or len(moves) >= self.max_actions:
                    break
            turns += opens_turn
            if opens_turn and first is None:
                first = _alone(position)
            if perf_counter() + self.seconds > began + seconds:
                break

        spent = self.cpu_seconds + max(process_time() - cpu, (perf_counter() - began) / 10)
        after = evolve(self, turns=turns, first_player=first, moves=tuple(moves), cpu_seconds=spent)
        if position.outcome or len(moves) >= self.max_actions:
            return evolve(after, is_over=True, happened=()), position.outcome
        stored = tuple(tuple(map(game.event_types.dump, group)) for group in happened)
        return evolve(after, happened=stored), None

    def as_table(
        self,
        registry: Registry,
        id: str,
        now: int,
        title: str | None = None,
        tags: Mapping[str, str] = {},
    ) -> Draft:
        """The game as a finished table, to `store(service, caller)` or to `export()`."""
        game = registry.game(self.setup)
        if self.setup != Setup.of(game):
            raise Refused("not-now", "This game was played under older rules, which are gone.")
        created = Created(self.setup, clock=None, takebacks=False, public=False)
        draft = Draft.begin(id, created, game, now)
        draft.add(Change((created, MetadataSet(title, (), dict(tags)))))
        for seat, level in enumerate(self.levels):
            draft.add(seating.seat_bot(draft.log.table, seat, level, self._setup_seed))
        for seat, action, seed in self.moves:
            if draft.log.table.status == "playing":
                draft.add(play.advance(draft.log.table, seat, action, seed))
        if draft.log.table.status == "playing":
            draft.add(Change((Finished((), STOPPED),)))
        return draft

    @property
    def _setup_seed(self) -> str:
        return f"{self.seed}/setup"

    def _bots(self, game: Game, registry: Registry, weights: bytes | None) -> list[Bot]:
        """Each seat's bot, warmed up."""
        advised = [GeneralPlayer.advised_by(bot) for bot in registry.bots if bot.advises]
        known = {(x.name, level): x for x in [*registry.bots, *advised] for level in x.levels}
        bots: list[Bot] = []
        with loading():
            for name, level, is_trained in zip_longest(self.players, self.levels, self.trained):
                if (name, level) not in known:
                    raise PluginMissing(f"The bot {name} is not installed.")
                network = [read_network(weights)] if is_trained and weights else []
                bot = trainee(registry, game) if network else known[name, level]
                _warm_up(bot)
                bots.append(bot(level, *network))
        return bots


@cache
def _warm_up(bot: type[Bot]) -> None:
    bot.warm_up()


def _alone(position: Position) -> int | None:
    return position.to_act[0] if len(position.to_act) == 1 else None
