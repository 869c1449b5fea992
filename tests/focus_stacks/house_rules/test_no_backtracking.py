from tests.focus_stacks.helpers import legal, play, stacks


def test_no_square_of_this_turn_is_stood_on_again_the_first_included():
    position = play(stacks("b1:rrrrr h8:b", "no-backtracking"), "b1-a2 a2-a1")
    assert legal(position) == {"a1-b2", "end"}


def test_a_dead_end_leaves_only_stopping():
    position = play(stacks("b1:rrrrr h8:b", "no-backtracking"), "b1-b2 b2-a2 a2-a1")
    assert legal(position) == {"end"}


def test_the_next_turn_may_go_back():
    assert "a2-a1" in legal(play(stacks("a1:r h8:b", "no-backtracking"), "a1-a2 h8-h7"))
