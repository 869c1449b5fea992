import pytest

from tabletop import Outcome, Viewer
from tests.focus_stacks.helpers import play, stacks

RULE = "king-of-the-hill"


@pytest.mark.parametrize("max_height", [3, 5, 8])
def test_a_full_stack_on_the_hill_wins_once_the_reply_is_over(max_height):
    position = stacks(f"d3:{'r' * max_height} h8:bb", RULE, max_height=max_height)
    position = play(position, "d3-d4 end h8-h7")
    assert position.outcome is None
    assert "Red wins unless" in position.notes(Viewer())[RULE]
    assert play(position, "end").outcome == Outcome([0], "Red held the hill")


@pytest.mark.parametrize(
    ("diagram", "actions"),
    [
        ("d3:rrrr h8:b", "d3-d4 end h8-h7"),
        ("d3:rrrrr h8:b", "d3-d4 d4-c4 end h8-h7"),
        ("d3:rrrrr a1:r d5:b", "d3-d4 end d5-d4 end"),
        ("d4:rrrrr h8:b", ""),
    ],
    ids=["too low", "passed through", "taken", "no reply yet"],
)
def test_anything_less_does_not(diagram, actions):
    assert play(stacks(diagram, RULE), actions).outcome is None


def test_the_hill_comes_before_a_stalemate():
    position = play(stacks("d3:rrrrr h8:b", RULE, quiet_turns=2), "d3-d4 end h8-h7")
    assert position.outcome.winners == (0,)


def test_the_hill_is_marked():
    marks = stacks(None, RULE).marks(Viewer())
    assert {mark.pick: mark.label for mark in marks} == dict.fromkeys(
        ["d4", "e4", "d5", "e5"], "The hill"
    )


def test_bots_prefer_the_hill():
    assert stacks("d4:rrrrr h8:b", RULE).evaluate(0) > stacks("d3:rrrrr h8:b", RULE).evaluate(0)
