import pytest
from attrs import astuple

from tabletop.lab.bouts import Bout, Ending
from tabletop.lab.measures import kind_of_ending, mean, measure, share
from tabletop.lab.page import histogram


def test_a_difference_of_shares_has_newcombes_interval():
    difference = share(56, 70) - share(48, 80)
    assert astuple(difference) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    assert difference.excludes_zero
    assert not (share(50, 100) - share(48, 100)).excludes_zero


def test_a_mean_has_its_standard_error():
    # The standard deviation is 2, so the standard error is 2 / √3.
    assert astuple(mean([8, 10, 12])) == pytest.approx((10, 7.737, 12.263), abs=1e-3)


@pytest.mark.parametrize(
    ("reason", "kind"),
    [
        ("Red lost fewer: 3 to 12.", "[player] lost fewer: [n] to [n]"),
        ("Player 2 beat Reddish", "[player] beat Reddish"),
        (None, "Stopped at the limit of actions"),
    ],
)
def test_like_endings_count_together(reason, kind):
    assert kind_of_ending(Ending((), reason), ["Red", "Player 2"]) == kind


def test_partners_share_a_point_and_a_stopped_game_is_no_draw():
    endings = [Ending((0, 2), "won"), Ending((0, 2), "won"), Ending((), "tied"), Ending((), None)]
    bouts = [
        Bout(None, tuple("abbb"), (), 1, 0, 9, first_player=0, ending=each) for each in endings
    ]
    (found,) = measure([bouts], "NESW")
    values = {group: {name: e.value for name, e in each.items()} for group, each in found.items()}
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
    bouts = [Bout(None, ("a", "a"), (), 1, 0, 9, first_player=0, ending=each) for each in endings]
    (found,) = measure([bouts], "NS")
    values = {group: {name: e.value for name, e in each.items()} for group, each in found.items()}
    assert values["scores_by_seat"] == {"N": -2, "S": -3}
    assert found["scores_by_seat"]["S"].low < -3
    assert values["places_by_seat"] == {"N": 1.5, "S": 1.5}
    assert values["balance"] == {"draws": 0, "losses": 0.5, "first_player_advantage": 0.25}
