"""Simulated experiments, whose true answers are known."""

from random import Random

import pytest
from attrs import astuple, evolve

from tabletop_lab.balance import MOST_ROUNDS, Search
from tabletop_lab.contest import Ending, Played
from tabletop_lab.effects import Effects
from tabletop_lab.intervals import Sample
from tests.lab.helpers import contest_of

pytestmark = pytest.mark.slow

RUNS = 2000
"""So a coverage of 95% is measured to within 1 point."""


def coverage(estimate, truth):
    rng = Random(0)
    found = (estimate(rng) for _ in range(RUNS))
    return sum(each.low <= truth <= each.high for each in found) / RUNS


@pytest.mark.parametrize(
    ("games", "gained", "lost", "most"),
    [(100, 0.25, 0.25, 0.965), (100, 0.1, 0.3, 0.965), (200, 0.03, 0.06, 0.975), (20, 0, 0.03, 1)],
)
def test_a_change_in_a_share_is_covered(games, gained, lost, most):
    same = (1 - gained - lost) / 2

    def estimate(rng):
        pairs = rng.choices([(1, 0), (0, 1), (0, 0), (1, 1)], [gained, lost, same, same], k=games)
        after, before = map(Sample, zip(*pairs, strict=True))
        return after.change_from(before)

    assert 0.94 <= coverage(estimate, gained - lost) <= most


@pytest.mark.parametrize(("games", "differs", "most"), [(100, 1, 0.97), (10, 1, 1), (100, 0.05, 1)])
def test_a_change_in_length_is_covered_however_rarely_the_rule_matters(games, differs, most):
    def estimate(rng):
        before = [rng.gammavariate(4, 10) for _ in range(games)]
        after = [rng.gammavariate(4, 12) if rng.random() < differs else x for x in before]
        return Sample(after, None).change_from(Sample(before, None))

    assert 0.94 <= coverage(estimate, 8 * differs) <= most


@pytest.mark.parametrize(("games", "wins"), [(100, 0.5), (30, 0.9)])
def test_a_partners_advantage_is_covered(games, wins):
    def estimate(rng):
        return Sample(rng.choices([0.25, -0.25], [wins, 1 - wins], k=games), (-0.25, 0.25)).mean()

    assert 0.93 <= coverage(estimate, wins / 2 - 0.25) <= 0.98


def test_pairing_shows_a_small_change_that_the_separate_intervals_hide():
    before, after = Sample([1] * 107 + [0] * 93), Sample([1] * 101 + [0] * 99)
    assert after.mean().low < before.mean().value < after.mean().high
    # Bonett and Price: (1 - 7) / 202, give or take 1.96 √((8 / 202 - (6 / 202)²) / 202).
    assert astuple(after.change_from(before)) == pytest.approx((-0.03, -0.0568, -0.0026), abs=1e-4)


def searched(shares, seed, rounds=MOST_ROUNDS):
    """The first seat wins a game if its seed's luck is under the value's share."""
    contest, rng = (
        evolve(contest_of(variants=len(shares), rounds=rounds), is_search=True),
        Random(seed),
    )
    luck, played = [rng.random() for _ in range(rounds)], {}
    while (search := Search(contest, played)).stage:
        for index in set(search.stage) - played.keys():
            round, place = divmod(index, len(shares))
            ending = Ending((int(luck[round] > shares[place]),), "won")
            played[index] = Played(index, 1, 0, ending, Effects(), 1, "")
    return search, len(played)


def test_the_search_gives_up_if_nobody_moves_first():
    played = {n: Played(n, 1, None, Ending((0,), "won"), Effects(), 1, "") for n in range(40)}
    search = Search(evolve(contest_of(variants=2), is_search=True), played)
    assert (search.stage, search.fairest) == ([], None)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("shares", "fairest"),
    [
        ([0.8 - 0.04 * n for n in range(7)] + [0.5] + [0.44 - 0.04 * n for n in range(9)], 7),
        ([0.9, 0.1, 0.9, 0.1, 0.5, 0.9, 0.1, 0.9], 4),
        ([0.6, 0.7, 0.8, 0.9], 0),
    ],
)
def test_the_search_keeps_the_fairest_value_and_spares_games(shares, fairest, seed):
    search, games = searched(shares, seed, rounds=1280)
    assert fairest in search.open
    assert abs(shares[search.fairest] - 0.5) <= abs(shares[fairest] - 0.5) + 0.03
    assert games < 1280 * len(shares) / 2
