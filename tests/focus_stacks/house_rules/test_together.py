from itertools import permutations

import pytest

from tabletop import Rng
from tests.focus_stacks.helpers import choose, legal, play, stacks, view

RULES = ["no-diagonals", "no-backtracking", "split-stacks", "reserves", "king-of-the-hill"]


@pytest.mark.parametrize("rules", list(permutations(["no-diagonals", "split-stacks"])))
def test_a_split_is_not_diagonal_either(rules):
    assert legal(stacks("a1:rr h8:b", *rules)) == {"a1-a2", "a1-a2/1", "a1-b1", "a1-b1/1"}


@pytest.mark.parametrize("rules", list(permutations(["reserves", "split-stacks"])))
def test_a_split_saves_reserves_too(rules):
    assert view(play(stacks("a1:rr a2:rbbbb h8:b", *rules), "a1-a2/1"))["reserves"] == [1, 0]


@pytest.mark.parametrize("rules", list(permutations(["reserves", "king-of-the-hill"])))
def test_a_reserve_left_over_is_no_defence_against_the_hill(rules):
    rules = [{"id": r, "options": {"start": 2}} if r == "reserves" else r for r in rules]
    position = play(stacks("d3:rrrr d4:b", *rules), "d3-d4 end @a1")
    assert position.outcome.reason == "Red held the hill"


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(permutations(RULES)))[::7])
def test_the_order_of_the_rules_changes_nothing_and_no_checker_goes_missing(seed, rules):
    options = {"max_height": 3, "quiet_turns": 8}
    position, twin = stacks(None, *rules, **options), stacks(None, *RULES, **options)
    rng = Rng(seed)
    while not position.outcome:
        assert legal(position) == legal(twin)
        action = choose(position, rng)
        position, twin = play(position, action), play(twin, action)
        seen = view(position)
        assert (seen, position.outcome) == (view(twin), twin.outcome)
        on_board = [checker for stack in seen["board"].values() for checker in stack]
        for seat in (0, 1):
            assert on_board.count(seat) + seen["lost"][seat] + seen["reserves"][seat] == 16
