from tests.focus_stacks.helpers import legal, play, stacks


def test_first_and_later_steps_are_straight():
    position = stacks("a1:rr h8:b", "no-diagonals")
    assert legal(position) == {"a1-a2", "a1-b1"}
    assert legal(play(position, "a1-a2")) == {"a2-a1", "a2-a3", "a2-b2", "end"}
