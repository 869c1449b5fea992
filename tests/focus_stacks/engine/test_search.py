"""The search's short cuts against a search that takes none."""

import json
from math import inf

import pytest

from focus_stacks.engine.analysis import actions_of, analyse
from focus_stacks.engine.evaluation import WON
from focus_stacks.engine.levels import SearchSettings
from focus_stacks.engine.memory import DANGERS, MOST_TURNS
from focus_stacks.engine.worth import WEIGHTS_FILE
from tabletop import Rng
from tests.focus_stacks.engine.helpers import memory_of, play, puzzle, start


def searched(position, **limits):
    memory = memory_of(position)
    analyse(memory, SearchSettings(**limits), Rng(0), inf)
    return memory


def test_no_danger_has_a_negative_weight():
    for weights in json.loads(WEIGHTS_FILE.read_bytes()).values():
        assert min(weights[name] for name in DANGERS) >= 0


@pytest.mark.parametrize("seed", range(3))
def test_a_search_of_two_turns_agrees_with_searching_each_reply_afresh(seed):
    rng, position = Rng(seed), start("focus-classic")
    for _ in range(30):
        position = play(position, rng.choice(position.legal(position.state.to_move)).text)
    replies = (play(position, action.text) for action in position.legal(0))
    best = max(-searched(reply, depth=1).best_score for reply in replies)
    assert searched(position, depth=2).best_score == pytest.approx(best)


def test_a_forced_win_is_seen_from_both_sides_at_its_true_distance():
    position = puzzle({"e5": [0, 0, 0], "a8": [1]})
    memory = searched(position)
    assert round(memory.best_score) == WON - 2
    assert round(searched(play(position, *actions_of(memory))).best_score) == 1 - WON


def test_it_stops_at_its_limit_of_work():
    memory = searched(start(), work=50_000)
    assert memory.stopped
    assert 50_000 <= memory.work < 50_000 + 2 * MOST_TURNS


def test_the_colours_are_judged_alike():
    board = {"c3": [1, 0, 0], "d5": [0, 1], "g2": [0], "f7": [1, 0, 0, 1], "a8": [1]}
    swapped = {square: [1 - seat for seat in stack] for square, stack in board.items()}
    red, black = searched(puzzle(board), depth=2), searched(puzzle(swapped, to_move=1), depth=2)
    assert red.best_score == pytest.approx(black.best_score)
