"""What a set of finished bouts shows, with 95% intervals."""

import re
from collections import Counter
from collections.abc import Sequence
from math import hypot, sqrt
from statistics import fmean, stdev
from typing import TypeAlias

from attrs import frozen

from ..bots.interval import Z_95, share_interval
from .bouts import Bout, Ending

STOPPED = "Stopped at the limit of actions"


@frozen
class Estimate:
    value: float
    low: float
    high: float

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference of two independent estimates, by Newcombe's square-and-add."""
        value = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(value, value - below, value + above)

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


Measures: TypeAlias = dict[str, dict[str, Estimate]]
"""Estimates by group, then by name."""


def share(points: float, games: int) -> Estimate:
    return Estimate(points / games, *share_interval(points, games))


def mean(values: Sequence[float]) -> Estimate:
    centre, spread = fmean(values), Z_95 * stdev(values) / sqrt(len(values))
    low = centre - spread if min(values) < 0 else max(0.0, centre - spread)
    return Estimate(centre, low, centre + spread)


def kind_of_ending(ending: Ending, seat_names: Sequence[str]) -> str:
    """The reason without its particulars, so that like endings are counted together."""
    if ending.reason is None:
        return STOPPED
    names = "|".join(map(re.escape, sorted(seat_names, key=len, reverse=True)))
    reason = re.sub(rf"(?<!\w)(?:{names})(?!\w)", "[player]", ending.reason)
    return re.sub(r"\d+", "[n]", reason).rstrip(".")


def measure(sets: Sequence[Sequence[Bout]], seat_names: Sequence[str]) -> list[Measures]:
    """Each set's measures. All have the same names, so that they can stand side by side."""
    kinds = [Counter(kind_of_ending(_ending(b), seat_names) for b in bouts) for bouts in sets]
    every_kind = [kind for kind, _ in sum(kinds, Counter[str]()).most_common()]
    has_first = all(bout.first_player is not None for bouts in sets for bout in bouts)
    endings = [_ending(bout) for bouts in sets for bout in bouts]
    has_losses = any(ending.lost for ending in endings)
    # A mean over only the games that happen to have scores would mislead.
    by_seat = [name for name in ("scores", "places") if all(getattr(x, name) for x in endings)]
    found = []
    for bouts, counts in zip(sets, kinds, strict=True):
        losses = sum(_ending(bout).lost for bout in bouts)
        draws = sum(not _ending(bout).winners for bout in bouts) - counts[STOPPED] - losses
        groups = {
            "wins_by_seat": {
                name: share(sum(seat in _ending(bout).winners for bout in bouts), len(bouts))
                for seat, name in enumerate(seat_names)
            },
            **_by_bot(bouts),
            **{f"{name}_by_seat": _means(bouts, name, seat_names) for name in by_seat},
            "balance": {
                "draws": share(draws, len(bouts)),
                **({"losses": share(losses, len(bouts))} if has_losses else {}),
                **({"first_player_advantage": _first_player_advantage(bouts)} if has_first else {}),
            },
            "length": {
                "turns": mean([bout.turns for bout in bouts]),
                "actions": mean([bout.actions for bout in bouts]),
            },
            "endings": {kind: share(counts[kind], len(bouts)) for kind in every_kind},
        }
        found.append(groups)
    return found


def mattered(bouts: Sequence[Bout]) -> dict[str, Estimate]:
    """What house rules did: shares of the games and of their choices, and counts for a game."""
    effects = [bout.effects for bout in bouts]
    # Choices in one game are not independent, so the game is the unit here too.
    touched = mean([bout.effects.touched / max(bout.actions, 1) for bout in bouts])
    counts = ("added", "played", "forbidden", "altered")
    return {
        "decided": share(sum(each.decided for each in effects), len(bouts)),
        "touched": Estimate(touched.value, touched.low, min(touched.high, 1)),
        **{name: mean([getattr(each, name) for each in effects]) for name in counts},
    }


def change(plain: Measures, changed: Measures) -> Measures:
    return {
        group: {name: changed[group][name] - estimate for name, estimate in estimates.items()}
        for group, estimates in plain.items()
    }


def _ending(bout: Bout) -> Ending:
    assert bout.ending, "only finished bouts are measured"
    return bout.ending


def _means(bouts: Sequence[Bout], field: str, seat_names: Sequence[str]) -> dict[str, Estimate]:
    by_seat = zip(*(getattr(_ending(bout), field) for bout in bouts), strict=True)
    return dict(zip(seat_names, map(mean, by_seat), strict=True))


def points_of(bout: Bout, seat: int) -> float:
    """A game is worth one point, shared by its winners or, with none, by everyone."""
    if _ending(bout).lost:
        return 0
    sharers = _ending(bout).winners or range(len(bout.levels))
    return (seat in sharers) / len(sharers)


def _first_player_advantage(bouts: Sequence[Bout]) -> Estimate:
    """The first player's share of the points, less an even share."""
    even = fmean(not _ending(bout).lost for bout in bouts) / len(bouts[0].levels)
    points = sum(points_of(bout, bout.first_player or 0) for bout in bouts)
    return share(points, len(bouts)) - Estimate(even, even, even)


def _by_bot(bouts: Sequence[Bout]) -> Measures:
    levels = dict.fromkeys(bouts[0].levels)
    if len(levels) == 1:
        return {}
    wins, scores = {}, {}
    for level in levels:
        held = [
            (bout, [s for s, each in enumerate(bout.levels) if each == level]) for bout in bouts
        ]
        won = sum(any(seat in _ending(bout).winners for seat in seats) for bout, seats in held)
        points = sum(points_of(bout, seat) for bout, seats in held for seat in seats)
        # Thirds do not add up exactly, and a score must not pass the number of games.
        wins[level], scores[level] = share(won, len(bouts)), share(round(points, 9), len(bouts))
    return {"wins_by_bot": wins, "score_by_bot": scores}
