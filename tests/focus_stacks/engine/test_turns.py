"""The engine's turns are the plugin's."""

from itertools import product

import numba
import numpy as np
import pytest

from focus_stacks.board import SQUARES
from focus_stacks.engine import machine_code  # noqa: F401 (it tells numba of the functions)
from focus_stacks.engine.evaluation import is_over, result
from focus_stacks.engine.memory import MOST_TURNS
from focus_stacks.engine.turns import list_turns
from focus_stacks.engine.worth import checkers
from tabletop import Rng, Viewer
from tests.focus_stacks.engine.helpers import memory_of, play, puzzle, start

pytestmark = pytest.mark.slow

HOUSE_RULES = [[], ["no-diagonals"], ["no-backtracking"], ["no-diagonals", "no-backtracking"]]
compiled_list_turns = numba.njit(boundscheck=True)(list_turns)


def listed(memory, only=0):
    first, end = compiled_list_turns(memory, memory.turns[0], memory.seat, 1, only)
    return memory.turns[first:end].copy().view(np.recarray)


def engines_results(position):
    memory = memory_of(position)
    seat, found = memory.seat, set()
    for turn in listed(memory):
        cells = {**dict(enumerate(memory.cells)), turn.source: turn.left, turn.square: turn.stack}
        held = [int(squares) for squares in turn.held]
        squares = [square for square in range(64) if (held[0] | held[1]) >> square & 1]
        assert all(held[cells[square] & 1] >> square & 1 for square in squares)
        assert not held[0] & held[1]
        assert turn.material == pytest.approx(
            memory.worth[[cells[s] for s in squares], squares].sum()
        )
        board = frozenset((SQUARES[s], tuple(checkers(cells[s]))) for s in squares)
        winners = None
        if is_over(memory, turn, seat):
            score = result(memory, turn, seat, 0)
            winners = () if score == 0 else (seat if score > 0 else 1 - seat,)
        tallies = (*turn.tally, *turn.saved)
        found.add((board, tallies, turn.turns_left if winners is None else 0, winners))
    return found


def plugins_results(position):
    found, seen, waiting = set(), set(), [position]
    while waiting:
        before = waiting.pop()
        for action in before.legal(position.state.to_move):
            after = play(before, action.text)
            state, outcome = after.state, after.outcome
            board = frozenset(state.board.items())
            if outcome or after.starts_turn(before):
                view = after.view(Viewer())
                tally = (*view.get("lost", ()), *view.get("reserves", ()), 0, 0)[:4]
                ending = (0, outcome.winners) if outcome else (state.turns_left, None)
                found.add((board, tally, *ending))
                continue
            trail = "no-backtracking" in position.game.house_rules and frozenset(state.path)
            if (key := (board, state.path[-1], len(state.path), state.lost, trail)) not in seen:
                seen.add(key)
                waiting.append(after)
    return found


def at_random(position, rng):
    return play(position, rng.choice(position.legal(position.to_act[0])).text)


@pytest.mark.parametrize(("max_height", "house_rules"), list(product(range(3, 9), HOUSE_RULES)))
def test_combinations_match_the_plugins(max_height, house_rules):
    rng = Rng(f"{max_height}{house_rules}")
    for quiet_turns in (2, 3 + rng.below(198)):
        corner = rng.choice([("abc", "123"), ("fgh", "678"), ("abc", "678"), ("fgh", "123")])
        squares = rng.shuffled(map("".join, product(*corner)))[:4]
        board = {
            square: [*(rng.below(2) for _ in range(rng.below(max_height))), index % 2]
            for index, square in enumerate(squares)
        }
        options = {"max_height": max_height, "quiet_turns": quiet_turns}
        position = puzzle(board, house_rules, rng.below(2), **options)
        for _ in range(12):
            if position.outcome:
                break
            # The plugin is too slow to list every path of five steps or more.
            if max_height - max(len(position.state.path) - 1, 0) <= 3 + bool(house_rules):
                assert engines_results(position) == plugins_results(position)
            position = at_random(position, rng)


@pytest.mark.parametrize("max_height", [3, 4])
@pytest.mark.parametrize(
    "house_rules",
    [
        ["split-stacks"],
        ["king-of-the-hill"],
        [{"id": "reserves", "options": {"start": 1}}],
        ["no-backtracking", "split-stacks", "reserves", "king-of-the-hill", "no-diagonals"],
    ],
    ids=str,
)
def test_turns_under_the_other_house_rules_match_the_plugins(house_rules, max_height):
    rng = Rng(f"{max_height}{house_rules}")
    for _ in range(4):
        squares = rng.shuffled(map("".join, product("cde", "345")))[:4]
        board = {
            square: [*(rng.below(2) for _ in range(rng.below(max_height))), index % 2]
            for index, square in enumerate(squares)
        }
        position = puzzle(board, house_rules, max_height=max_height, quiet_turns=4)
        for _ in range(6):
            if not position.outcome:
                assert engines_results(position) == plugins_results(position)
                position = at_random(position, rng)


def test_the_longest_combinations_match_the_plugins():
    board = {"a1": [1, 0, 0, 1, 1, 0, 0], "b2": [0, 1, 1], "h8": [1] * 8}
    position = puzzle(board, max_height=8)
    assert engines_results(position) == plugins_results(position)


@pytest.mark.parametrize("quiet_turns", [2, 9, 200, 1000])
def test_classic_moves_match_the_plugins(quiet_turns):
    rng = Rng(quiet_turns)
    position = start("focus-classic", quiet_turns=quiet_turns, teams=quiet_turns % 2 == 0)
    while not position.outcome:
        before, seat = position, position.state.to_move
        if position.state.turn % 8 == 1:
            assert engines_results(position) == plugins_results(position)
        # Piling up brings captures, reserves and an end far sooner than wandering does.
        some = [rng.choice(position.legal(seat)) for _ in range(8)]
        position = play(
            position, max(some, key=lambda a: len(before.state.board[a.picks[-1]])).text
        )
    assert engines_results(before) == plugins_results(before)


def test_the_first_turn_has_its_known_number_of_boards_and_paths_are_merged():
    turns = listed(memory_of(start()))
    assert len(set(turns.key)) == 6510
    assert len(turns) < 20364 / 2


@pytest.mark.parametrize(
    ("ruleset", "house_rules"),
    [("focus-stacks", []), ("focus-stacks", ["split-stacks", "reserves"]), ("focus-classic", [])],
)
def test_a_path_from_another_position_is_followed_only_if_it_is_legal(ruleset, house_rules):
    rng, position, paths = Rng(ruleset), start(ruleset, house_rules), []
    followed = refused = 0
    while len(paths) < 200 and not position.outcome:
        memory = memory_of(position)
        turns = listed(memory)
        paths += [int(rng.choice(turns).path) for _ in range(5)]
        for path in paths[-20:]:
            found = listed(memory, path)
            assert list(found.path) == [path] or (len(found) == 0 and path not in turns.path)
            assert set(found.key) <= set(turns.key)
            followed, refused = followed + len(found), refused + (len(found) == 0)
        position = at_random(position, rng)
    assert followed > 20 < refused


def test_a_crowded_board_cannot_overrun_the_list():
    board = {square: [0] * 7 + [int(square == "h8")] for square in SQUARES}
    memory = memory_of(puzzle(board, max_height=8))
    assert MOST_TURNS / 2 < len(listed(memory)) <= MOST_TURNS
    assert not memory.turns[1 + MOST_TURNS]["path"]
