"""What random play shows of a game: whether it has luck, and where its view keeps the score."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from math import ceil, inf
from statistics import fmean, median, pstdev
from time import process_time
from typing import Any, TypeAlias

from attrs import frozen

from ..rules.game import Game, Position
from ..rules.rng import Rng
from ..rules.values import Outcome, Viewer
from .match import next_to_act

_GAMES, _FEWEST_GAMES, _GAMES_REPLAYED = 16, 6, 3
_LONGEST_GAME, _MOST_SECONDS = 1500, 0.3
_LUCKY_SHARE = 0.02
"""A game in which fewer actions than this take luck is searched as if it had none."""
_ACTIONS_AHEAD = 40
"""The least that a playout looks ahead, so that points are not bought at any price."""
_EVERYTHING = Viewer(0, revealed=True)

Path: TypeAlias = tuple[str | int | None, ...]
"""The keys that lead to a number in a view. None stands for every item of a list or a dict."""
_Line: TypeAlias = list[tuple[int, Position]]
"""Each position of a game, after the seat that acted."""


@frozen
class Scoring:
    """How to tell who leads. With no `path`, that is known only once a game has ended."""

    path: Path | None = None
    sign: int = 1
    """-1 if the lowest score wins."""
    mean: float = 0.0
    spread: float = 1.0
    """The standard deviation of a final lead."""
    turns: float = inf
    """How far to play on before reading the score: far enough for it to change."""

    def leads(self, position: Position) -> list[float]:
        """How far each seat's side is ahead, in standard deviations; nothing if it is unknown."""
        if self.path is not None:
            scores: Sequence[float] = _read(position.view(_EVERYTHING), self.path)
        else:
            scores = position.outcome.scores if position.outcome else ()
        margins = _margins(scores, position.game)
        return [self.sign * (margin - self.mean) / self.spread for margin in margins]


@lru_cache(maxsize=64)
def has_luck(game: Game) -> bool:
    """Whether dice or draws have a part in play, once the game is set up."""
    used = [is_lucky for _, _, is_lucky in islice(_random_game(game, 0), 100)]
    return sum(used) > _LUCKY_SHARE * len(used)


@lru_cache(maxsize=64)
def scoring_of(game: Game) -> Scoring:
    """The running score is whatever numbers in the view tell, at every ending, who has won."""
    lines: list[_Line] = []
    stop = process_time() + _MOST_SECONDS
    for seed in range(_GAMES):
        line = [(seat, position) for seat, position, _ in _random_game(game, seed, stop)]
        if line and line[-1][1].outcome:
            lines.append(line)
    endings = [line[-1][1] for line in lines]
    outcomes = [ending.outcome for ending in endings if ending.outcome]
    views = [ending.view(_EVERYTHING) for ending in endings]
    found: list[tuple[int, Scoring]] = []
    for path in dict.fromkeys(_paths(views[0])) if len(views) >= _FEWEST_GAMES else ():
        scores = [_read(view, path) for view in views]
        if sign := _direction(scores, outcomes, game):
            changes, turns = _pace(lines[:_GAMES_REPLAYED], path)
            found.append((changes, Scoring(path, sign, *_scale(scores, game), turns)))
    if found:
        return max(found, key=lambda each: each[0])[1]
    finals = [outcome.scores for outcome in outcomes]
    return Scoring(None, _direction(finals, outcomes, game), *_scale(finals, game))


def _random_game(game: Game, seed: int, stop: float = inf) -> Iterator[tuple[int, Position, bool]]:
    position, seat, choices = game.start(Rng(seed))[0], -1, Rng(f"choices {seed}")
    for number in range(_LONGEST_GAME):
        if position.outcome or process_time() > stop:
            return
        seat, luck = next_to_act(position, seat), Rng(f"{seed}/{number}")
        position, _ = position.play(seat, choices.choice(position.legal(seat)).draw(choices), luck)
        yield seat, position, luck.used


def _paths(value: Any, path: Path = ()) -> Iterator[Path]:
    yield path
    items = value.items() if isinstance(value, dict) else ()
    for key, item in enumerate(value) if isinstance(value, list | tuple) else items:
        if None not in path:
            yield from _paths(item, (*path, None))
        if isinstance(value, dict):
            yield from _paths(item, (*path, key))


def _read(value: Any, path: Path) -> list[float]:
    """The numbers at the path. A list counts as its length, as a hand of cards does."""
    for at, key in enumerate(path):
        if key is None and isinstance(value, dict | list | tuple):
            items = value.values() if isinstance(value, dict) else value
            return [number for item in items for number in _read(item, path[at + 1 :])]
        value = value.get(key) if isinstance(value, dict) else None
    if isinstance(value, list | tuple):
        return [len(value)]
    return [value] if isinstance(value, int | float) else []


def _margins(scores: Sequence[float], game: Game) -> list[float]:
    """Each seat's lead over the other sides, from a score for each seat or for each side."""
    sides = game.partnerships
    if len(scores) == game.seats:
        scores = [sum([scores[seat] for seat in side]) / len(side) for side in sides]
    elif len(scores) == 2 and len(sides) == game.seats == 4:
        sides = ((0, 2), (1, 3))  # Rules need not declare their partners, who then sit opposite.
    elif len(scores) != len(sides):
        return []
    margins, total = [0.0] * game.seats, sum(scores)
    for side, score in zip(sides, scores, strict=True):
        for seat in side:
            margins[seat] = score - (total - score) / max(len(sides) - 1, 1)
    return margins


def _direction(scores: Sequence[Sequence[float]], outcomes: Sequence[Outcome], game: Game) -> int:
    """1 if the highest of these scores always won, -1 if the lowest did, and otherwise 0."""
    ends = [(_margins(each, game), outcome) for each, outcome in zip(scores, outcomes, strict=True)]
    if not ends or not all(margins for margins, _ in ends):
        return 0
    if len(game.partnerships) == 1:
        is_final = all(margins == _margins(outcome.scores, game) for margins, outcome in ends)
        return int(is_final)
    won = [(margins, outcome.winners[0]) for margins, outcome in ends if outcome.winners]
    if 2 * sum(min(margins) < max(margins) for margins, _ in won) > len(ends):
        for sign, best in ((1, max), (-1, min)):
            if all(margins[winner] == best(margins) for margins, winner in won):
                return sign
    return 0


def _scale(scores: Sequence[Sequence[float]], game: Game) -> tuple[float, float]:
    margins = [margin for each in scores for margin in _margins(each, game)] or [0]
    return fmean(margins), pstdev(margins) or 1


def _pace(lines: Sequence[_Line], path: Path) -> tuple[int, int]:
    """How often the score changed in these games, and how many turns a playout must last."""
    changes, waits = 0, []
    for line in lines:
        turns = [[*turn][-1][1] for _, turn in groupby(line, key=lambda step: step[0])]
        if turns[0].game.seats == 1:
            turns = [position for _, position in line]
        scores = (_read(position.view(_EVERYTHING), path) for position in turns)
        runs = [len([*run]) for _, run in groupby(scores)]
        changes += len(runs)
        waits.append(max(*runs, _ACTIONS_AHEAD * len(turns) / len(line)))
    return changes, ceil(median(waits))
