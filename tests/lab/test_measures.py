import pytest
from attrs import astuple, evolve

from tabletop_lab.contest import Ending, Played
from tabletop_lab.effects import Effects
from tabletop_lab.intervals import Sample
from tabletop_lab.measures import ADVANTAGE, kind_of_ending, measure
from tabletop_lab.plots import histogram
from tests.lab.helpers import contest_of


def measured(contest, endings):
    """The games are a whole rotation apart, so each level keeps its seats."""
    step = len(contest.lineup)
    games = [Played(step * n, 1, 0, each, Effects(), 1, "") for n, each in enumerate(endings)]
    (found,) = measure(contest, [games])
    return {key: sample.mean() for key, sample in found.items()}


def by_group(found):
    return {group: {n: x.value for (g, n), x in found.items() if g == group} for group, _ in found}


@pytest.mark.parametrize("side", [2, None])
def test_a_partners_advantage_cannot_pass_a_quarter(side):
    contest = contest_of("aaaa", "NESW")
    contest = evolve(contest, variants=(evolve(contest.variants[0], smallest_side=side),))
    found = measured(contest, [Ending((0, 2), "won")] * 20)[ADVANTAGE]
    # Wilson's interval for 20 of 20 starts at 83.9%.
    assert astuple(found) == pytest.approx((0.25, 0.839 / 2 - 0.25, 0.25), abs=1e-3)


def test_a_mean_has_its_standard_error():
    # The standard deviation is 2, so the standard error is 2 / √3; t is 4.303.
    assert astuple(Sample([8, 10, 12], None).mean()) == pytest.approx((10, 5.03, 14.97), abs=0.01)


@pytest.mark.parametrize(
    ("reason", "kind"),
    [
        ("Red lost fewer: 3 to 12.", "[player] lost fewer: [n] to [n]"),
        ("Player 2 beat Reddish", "[player] beat Reddish"),
        (None, "Stopped at the limit of actions"),
    ],
)
def test_like_endings_count_together(reason, kind):
    assert kind_of_ending(Ending((), reason).words, ("Red", "Player 2")) == kind


def test_partners_share_a_point_and_a_stopped_game_is_no_draw():
    endings = [Ending((0, 2), "won"), Ending((0, 2), "won"), Ending((), "tied"), Ending((), None)]
    values = by_group(measured(contest_of("abbb", "NESW"), endings))
    assert values["wins_by_seat"] == {"N": 0.5, "E": 0, "S": 0.5, "W": 0}
    assert values["wins_by_bot"] == {"a": 0.5, "b": 0.5}
    assert values["score_by_bot"] == {"a": 1.5 / 4, "b": 2.5 / 4}
    assert values["balance"] == {"draws": 0.25, "first_player_advantage": 1.5 / 4 - 0.25}


def test_a_histogram_counts_every_game_on_one_scale():
    found = histogram([[5, 5, 6, 36], [7, 20]])
    assert (found.start, found.width) == (5, 2)
    assert found.counts == [[3, *[0] * 14, 1], [0, 1, *[0] * 5, 1, *[0] * 8]]


def test_scores_and_places_are_averaged_and_a_loss_for_all_is_no_draw():
    endings = [Ending((0,), "won", (4, -2), (1, 2)), Ending((), "sank", (-8, -4), (2, 1), True)]
    values = by_group(found := measured(contest_of("aa", "NS"), endings))
    assert values["scores_by_seat"] == {"N": -2, "S": -3}
    assert found["scores_by_seat", "S"].low < -3
    assert values["places_by_seat"] == {"N": 1.5, "S": 1.5}
    assert values["balance"] == {"draws": 0, "losses": 0.5, "first_player_advantage": 0.25}
