import pytest

from tabletop import SetupError
from tests.focus_stacks.helpers import board, stacks, view

BOTH = {"a1": [0], "h8": [1]}


def test_a_puzzle_gives_the_board_and_who_starts():
    position = stacks("d4:br e6:b", to_move=1)
    assert (position.to_act, view(position)["board"]) == ((1,), board("d4:br e6:b"))


def test_letter_case_spaces_and_empty_stacks_do_not_matter():
    assert stacks(position={"board": {"A1": [0], " h8 ": [1], "d4": []}}) == stacks("a1:r h8:b")


@pytest.mark.parametrize(
    ("position", "problem"),
    [
        ({"board": {**BOTH, "i9": [0]}}, "no square called 'i9'"),
        ({"board": {**BOTH, "A1": [1]}}, "a1 is listed twice"),
        ({"board": {**BOTH, "d4": [0] * 6}}, "d4 is 6 high, but max_height is 5"),
        ({"board": {**BOTH, "d4": [2, 0]}}, "Each checker on d4 must be 0"),
        ({"board": {**BOTH, "d4": [True]}}, "d4.* must be a whole number"),
        ({"board": {**BOTH, "d4": "01"}}, "d4.* must be a list"),
        ({"board": {"a1": [1, 0]}}, "Black is on top of no stack"),
        ({"board": {}}, "Red is on top of no stack"),
        ({"board": BOTH, "to_move": -1}, "to_move must be 0"),
        ({"board": BOTH, "turn": 1}, "no field called turn"),
        ({"to_move": 0}, "board is missing"),
        ("a1", "must be an object"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(position, problem):
    with pytest.raises(SetupError, match=problem) as refusal:
        stacks(position=position)
    assert refusal.value.field == "position"


def test_several_problems_are_told_at_once_but_not_thousands():
    with pytest.raises(SetupError) as refusal:
        stacks(position={"board": {f"x{n}": [0] for n in range(5000)}})
    assert len(refusal.value.problems) == 10
