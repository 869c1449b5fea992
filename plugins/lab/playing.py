"""Playing a contest's games a slice at a time, the same for the command and for the server."""

from collections.abc import Iterator, Mapping
from time import perf_counter
from typing import Any

import msgspec
from attrs import asdict, field, frozen

from tabletop import Position
from tabletop.extend import BotGame, Registry

from .balance import Search
from .contest import Contest, Ending, Played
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
class SliceResult:
    played: tuple[Played, ...]
    paused: InPlay | None = None


@frozen
class Slice:
    """Plays these games in order until its time is up. The rest are left for another slice."""

    games: tuple[InPlay, ...]
    seconds: float
    moves_below: int
    """The moves are kept of the games whose index is less than this."""
    weights: dict[str, bytes]
    """Those of the trained variants, by the digests of their setups."""

    def run(self, registry: Registry) -> SliceResult:
        played, end = list[Played](), perf_counter() + self.seconds
        for each in self.games:
            after = self._advance(each, registry, end - perf_counter())
            if isinstance(after, InPlay):
                return SliceResult(tuple(played), after)
            played.append(after)
            if perf_counter() + each.game.seconds > end:
                break
        return SliceResult(tuple(played))

    def _advance(self, before: InPlay, registry: Registry, seconds: float) -> InPlay | Played:
        index, effects = before.index, before.effects

        def watch(position: Position, played: Any) -> None:
            nonlocal effects
            effects = effects.after(position, played)

        weights = self.weights.get(before.game.setup.digest)
        game, outcome = before.game.advance(registry, seconds, weights, watch)
        if not game.is_over:
            return InPlay(index, game, effects)
        ending = Ending(**asdict(outcome, recurse=False)) if outcome else Ending()
        moves = msgspec.json.encode(game.moves).decode() if index < self.moves_below else ""
        facts = game.turns, game.first_player, ending, effects, len(game.moves)
        return Played(index, *facts, moves, round(game.cpu_seconds, 5))


def wanted(contest: Contest, played: Mapping[int, Played]) -> Iterator[int]:
    """The games that can be played now, in order. With none, the contest is over."""
    indexes = Search(contest, played).stage if contest.is_search else range(contest.size)
    return (index for index in indexes if index not in played)


def cpu_minutes(played: Mapping[int, Played]) -> float:
    return sum(each.cpu_seconds for each in played.values()) / 60
