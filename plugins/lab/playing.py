"""Playing a contest's games a slice at a time, the same for the command and for the server."""

from collections.abc import Iterator, Mapping
from time import perf_counter
from typing import Any

import msgspec
from attrs import field, frozen

from tabletop import Position
from tabletop.extend import BotGame, Registry, WeightStore

from .balance import Search
from .contest import Contest, Played
from .effects import Effects

SLICE_SECONDS = 1.0
"""A job cannot be interrupted, so a live turn may have to wait this long for a worker."""
MOST_IN_A_SLICE = 250


@frozen
class InPlay:
    index: int
    game: BotGame
    effects: Effects = field(factory=Effects)


@frozen
class Sliced:
    played: tuple[Played, ...]
    paused: InPlay | None = None


@frozen
class Slice:
    """Plays these games in order until its time is up. The rest are left for another slice."""

    games: tuple[InPlay, ...]
    seconds: float
    moves_below: int
    """The moves are kept of the games whose index is less than this."""

    def run(self, registry: Registry, weights: WeightStore) -> Sliced:
        played, end = list[Played](), perf_counter() + self.seconds
        for each in self.games:
            after = _advance(each, registry, end - perf_counter(), weights)
            if (game := after.game).ending is None:
                return Sliced(tuple(played), after)
            moves = msgspec.json.encode(game.moves) if each.index < self.moves_below else b""
            facts = game.turns, game.first_player, game.ending, after.effects, len(game.moves)
            played.append(Played(each.index, *facts, moves.decode(), round(game.cpu_seconds, 5)))
            if perf_counter() + game.seconds > end:
                break
        return Sliced(tuple(played))


def _advance(before: InPlay, registry: Registry, seconds: float, weights: WeightStore) -> InPlay:
    effects = before.effects

    def watch(position: Position, played: Any) -> None:
        nonlocal effects
        effects = effects.after(position, played)

    game = before.game.advance(registry, seconds, weights, watch)
    return InPlay(before.index, game, effects)


def wanted(contest: Contest, played: Mapping[int, Played]) -> Iterator[int]:
    """The games that can be played now, in order. With none, the contest is over."""
    indexes = Search(contest, played).stage if contest.is_search else range(contest.size)
    return (index for index in indexes if index not in played)


def cpu_minutes(played: Mapping[int, Played]) -> float:
    return sum(each.cpu_seconds for each in played.values()) / 60
