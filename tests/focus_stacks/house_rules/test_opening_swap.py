import pytest

from tabletop import SetupError
from tests.focus_stacks.helpers import legal, play, start, told, view


@pytest.fixture
def opening():
    return start("focus-classic", 2, ["opening-swap"])


def test_each_player_swaps_once_and_then_red_moves(opening):
    assert len(legal(opening)) == 18 * 18
    assert told(opening, "b7=d7") == "Red swaps b7 with d7."
    position = play(opening, "b7=d7 c6=c5")
    pieces = view(position)["board"]
    assert [pieces[square] for square in ("b7", "d7", "c6", "c5")] == [[1], [0], [0], [1]]
    assert position.to_act == (0,)
    assert all("-" in action for action in legal(position))


def test_the_second_swap_may_not_undo_mirror_or_turn_the_first(opening):
    position = play(opening, "b7=d7")
    assert len(legal(position)) == 18 * 18 - 7
    assert not legal(position) & {"b7=d7", "b2=d2", "g2=e2"}


def test_it_is_for_two_players():
    with pytest.raises(SetupError, match="opening-swap"):
        start("focus-classic", 3, ["opening-swap"])
