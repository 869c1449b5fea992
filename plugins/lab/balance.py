"""The search for an option's fairest value: the one that gives the first player no advantage."""

from collections.abc import Mapping
from itertools import combinations, permutations

from .contest import Contest, Played
from .intervals import Sample
from .measures import advantage, games_by_variant

FIRST_ROUNDS = 20
MOST_ROUNDS = FIRST_ROUNDS * 2**8
"""They give an advantage to within 1.4 points."""
PROBES = 4
_SURE = 2.8
"""Stricter than a 95% interval's 1.96, since the search looks at many values many times."""


class Search:
    """It goes in stages, each with twice the games of the last, at values that are still `open`.

    A stage depends only on the games of those before it, so any process can work out the next.
    """

    def __init__(self, contest: Contest, played: Mapping[int, Played]) -> None:
        count, sets = len(contest.variants), games_by_variant(contest, played)
        self._contest, self._sets = contest, sets
        self.open = list(range(count))
        self.stage: list[int] = []
        """The games of the stage that is under way. There are none once it is settled."""
        self._samples: dict[int, Sample] = {}
        self._trend = 0
        self._is_steady = True
        probes, rounds = self.open, min(FIRST_ROUNDS, contest.rounds)
        while all(len(sets[place]) >= rounds for place in probes):
            if any(game.first_player is None for place in probes for game in sets[place][:rounds]):
                return
            self._samples |= {place: advantage(contest, sets[place][:rounds]) for place in probes}
            self._follow_trend(probes)
            self._rule_out(probes)
            if len(self.open) == 1 or rounds == contest.rounds:
                return
            probes, rounds = self._probes(), min(2 * rounds, contest.rounds)
        self.stage = [round * count + place for round in range(rounds) for place in probes]

    @property
    def fairest(self) -> int | None:
        """Of the open values with about the most games. None until the first stage has ended."""
        if not self._samples:
            return None
        sets = {place: self._sets[place] for place in self.open}
        most = max(map(len, sets.values()))
        leaders = (place for place, games in sets.items() if len(games) >= 0.9 * most)
        return min(leaders, key=lambda x: abs(advantage(self._contest, sets[x]).mean().value))

    def _follow_trend(self, probes: list[int]) -> None:
        """Find whether the advantage rises or falls with the value, or does both."""
        for earlier, later in combinations(probes, 2):
            if sign := _sign(self._samples[later], self._samples[earlier]):
                self._is_steady &= self._trend != -sign
                self._trend = sign

    def _rule_out(self, probes: list[int]) -> None:
        samples, trend = self._samples, self._trend * self._is_steady
        # One advantage is the larger in size just when their difference and sum have one sign.
        negated = {place: _negated(samples[place]) for place in probes}
        out = {
            worse
            for worse, better in permutations(probes, 2)
            if _sign(samples[worse], samples[better]) * _sign(samples[worse], negated[better]) > 0
        }
        for place in probes:
            # Past a value that is clearly unfair, a steady trend only makes it worse.
            if (estimate := samples[place].mean(_SURE)).excludes_zero:
                out |= {x for x in self.open if (x - place) * trend * estimate.value > 0}
        self.open = [place for place in self.open if place not in out] or self.open

    def _probes(self) -> list[int]:
        """One value from each quarter of those that are open, or all if there is no one trend."""
        size = len(self.open)
        if size <= PROBES or not self._is_steady:
            return self.open
        parts = (self.open[size * n // PROBES : size * (n + 1) // PROBES] for n in range(PROBES))
        return [
            # The one with most games has least to catch up. Among equals, take the middle one.
            min(part, key=lambda x: (-len(self._samples[x].values), abs(x - part[len(part) // 2])))
            for part in parts
        ]


def _sign(sample: Sample, other: Sample) -> int:
    change = sample.change_from(other, _SURE)
    return (change.low > 0) - (change.high < 0)


def _negated(sample: Sample) -> Sample:
    assert sample.bounds
    return Sample([-value for value in sample.values], (-sample.bounds[1], -sample.bounds[0]))
