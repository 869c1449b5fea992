"""The check that a game which claims secrets does keep something from somebody."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from attrs import define

from ..rules.game import Game, Position
from ..rules.rng import Rng
from ..rules.values import Event
from .faults import Fault, classes_of, own_classes
from .views import all_viewers, seen, shown


@define
class Hiding:
    """What has been seen of a game's secrets, over any number of positions."""

    is_proved: bool = False
    """Two viewers were shown different things, or a sample differed from the real position."""
    is_likely: bool = False
    """Luck changed the state in more places than the view, as an unseen deck does."""
    is_told: bool = False
    """The move list differed between viewers."""

    def observe(
        self, position: Position, events: Sequence[Event], others: Iterable[Position], rng: Rng
    ) -> None:
        if self.is_proved:
            return
        game, everyone = position.game, all_viewers(position.game)
        first, *rest = (shown(position, viewer) for viewer in everyone)
        sample = None if position.outcome else position.sample(everyone[0], rng)
        self.is_proved = any(each != first for each in rest) or sample not in (None, position)
        self.is_told |= len({game.describe(events, viewer) for viewer in everyone}) > 1
        for other in others:
            in_view = _differences(first["view"], seen(other, everyone[0]))
            self.is_likely |= _differences(position, other) > in_view


def check_hiding(game: Game, seen_in_games: Sequence[Hiding], sampled: bool) -> Iterator[str]:
    """It fails only if secrets are plainly meant, since a ruleset has them unless it says."""
    if not game.secrets or any(each.is_proved for each in seen_in_games):
        return
    problem = (
        "It claims secrets, yet every viewer was shown the same. Hide them in `view` with "
        "`viewer.sees(seat)` or, if nothing is hidden, set `secrets = False`."
    )
    declared = any(
        getattr(rules, "secrets", None) is True
        and any("secrets" in vars(each) for each in own_classes(rules))
        for rules in classes_of(game)
    )
    is_meant = declared or any(each.is_told for each in seen_in_games)
    if is_meant and (sampled or not any(each.is_likely for each in seen_in_games)):
        raise Fault("secrets", problem)
    yield problem


def _differences(one: object, other: object) -> int:
    words = (re.findall(r"\w+", repr(each)) for each in (one, other))
    return sum(a != b for a, b in zip_longest(*words))
