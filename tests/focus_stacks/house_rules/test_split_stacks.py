from tests.focus_stacks.helpers import board, legal, play, stacks, view


def test_any_top_part_may_start_a_turn():
    actions = legal(stacks("a1:rbr h8:b", "split-stacks"))
    assert actions == {f"a1-{to}{part}" for to in ("a2", "b1", "b2") for part in ("", "/1", "/2")}


def test_the_part_has_its_own_steps_and_cannot_split_again():
    position = play(stacks("a1:rbrr h8:b", "split-stacks"), "a1-a2/2")
    assert view(position)["board"] == board("a1:rb a2:rr h8:b")
    assert view(position)["moving"]["steps_left"] == 1
    assert not any("/" in action for action in legal(position))
    assert "a1-b1" in legal(play(position, "end"))


def test_only_the_part_counts_towards_a_capture():
    seen = view(play(stacks("a1:rrrr a2:bbbb h8:b", "split-stacks"), "a1-a2/2"))
    assert (seen["board"], seen["lost"]) == (board("a1:rr a2:bbbrr h8:b"), [0, 1])
