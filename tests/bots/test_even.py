"""`bot:even`: its scale, and what the server keeps of each person's results."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from tabletop import Rng
from tabletop.bots.even import Place, level_at


def test_it_mixes_the_two_nearest_levels():
    rng = Rng(0)
    played = Counter(level_at(1.25, rng) for _ in range(1000))
    assert played.keys() == {"casual", "medium"}
    assert 200 < played["medium"] < 300
    ends = [{level_at(height, rng) for _ in range(50)} for height in (-0.3, 3.3)]
    assert ends == [{"easy"}, {"strong"}]


@pytest.mark.parametrize("strength", [0, 0.6, 1.5, 2.4, 3])
@pytest.mark.parametrize("odds_a_level", [3, 50])
def test_within_ten_games_it_settles_on_an_even_match(strength, odds_a_level):
    random, later = Random(0), []
    for _ in range(100):
        place = Place()
        for game in range(15):
            lead = strength - min(max(place.height, 0), 3)
            wins = random.random() < 1 / (1 + odds_a_level**-lead)
            place = place.after(wins - 0.5)
            later += [wins] * (game >= 10)
    assert 0.35 < fmean(later) < 0.65
