import pytest

from tabletop.testing import Match
from tests.testing import games


def test_actions_are_played_by_whoever_may():
    match = Match("race", ["ban"], plugins=[games], seats=3, options={"goal": 8})
    match.play("2", "2")
    assert (match.actions(), match.actions(seat=0)) == (["1", "2"], [])
    match.play("2", "2")
    assert match.position.outcome.winners == (0,)
    assert match.events == [games.Added(2)] * 4


def test_an_illegal_action_lists_the_legal_ones_and_changes_nothing():
    match = Match("race", plugins=[games])
    with pytest.raises(ValueError, match=r"4 is not legal now.*: 1, 2, 3\."):
        match.play("4")
    with pytest.raises(ValueError, match="are: none"):
        match.play("1", seat=1)
    assert match.view() == {"total": 0}


def test_each_viewer_has_their_own_view_and_a_seed_fixes_the_cards():
    def cards(seed, seat):
        match = Match("high-card", plugins=[games], seed=seed)
        match.play("draw", "draw")
        return match.view(seat)["cards"]

    assert cards(1, 0) == cards(1, 0) != cards(2, 0)
    assert cards(1, 0)[1] is None
    assert cards(1, None) == [None, None]
