"""The public names, used as a stranger's house rule would use them."""

from types import SimpleNamespace

import pytest

from focus_stacks import Added, Checkerboard, Moved, Removed, TurnEnded
from tabletop import Action, HouseRule, Outcome, Rng, Viewer, hookimpl
from tabletop.rules.errors import PluginError
from tabletop.rules.loading import load_plugin
from tabletop.rules.registry import Registry
from tabletop.testing.checker import Checker
from tests.focus_stacks.helpers import REGISTRY, board, classic, stacks, start, view

GAMES = ["focus-stacks", "focus-classic"]


class Meddling(HouseRule):
    """A random set-up, and actions that add, remove and move checkers anywhere."""

    id = name = "meddling"

    def setup(self, state, rng):
        return [Added(None, rng.choice(Checkerboard.of(state).squares), (0, 1))]

    def legal(self, state, seat):
        board = Checkerboard.of(state)
        if seat != board.to_move or board.path:
            return super().legal(state, seat)
        return [*super().legal(state, seat)[:2], *map(Action, ["add", "remove", "throw"])]

    def decide(self, state, seat, action, rng):
        board = Checkerboard.of(state)
        source = rng.choice(sorted(board.stacks) or board.squares)
        target = rng.choice(board.neighbours(source))
        stack = board.stacks[source]
        if action == "add":
            return [Added(seat, target, (seat,)), TurnEnded()]
        if action == "throw" and stack:
            captures = board.captures(seat, target, stack)
            return [Moved(seat, source, target, len(stack)), *captures, TurnEnded()]
        if action in ("remove", "throw"):
            return [Removed(seat, source, 3), TurnEnded()]
        return super().decide(state, seat, action, rng)


@pytest.mark.parametrize(("ruleset", "seats"), [(GAMES[0], 2), (GAMES[1], 2), (GAMES[1], 4)])
def test_a_rule_that_meddles_with_the_board_keeps_the_contract(ruleset, seats):
    module = SimpleNamespace(tabletop_house_rules=hookimpl(lambda: [Meddling]))
    checker = Checker(Registry([*REGISTRY.plugins, load_plugin("m", "tests", lambda: module)]))
    options = {"quiet_turns": 30}
    run = checker.runs(ruleset, seats, options, ["meddling"], range(1))[0]
    assert {"add", "remove", "throw"} <= {action for _, action in checker.play(run).actions}


@pytest.mark.parametrize(("ruleset", "squares", "touching"), [(GAMES[0], 64, 8), (GAMES[1], 52, 5)])
def test_each_game_has_its_own_squares(ruleset, squares, touching):
    seen = Checkerboard.of(start(ruleset).state)
    assert (len(seen.squares), len(seen.neighbours("b2")), seen.max_height) == (
        squares,
        touching,
        5,
    )


@pytest.mark.parametrize("position", [stacks("d4:rb h8:r"), classic("d4:rb h6:r")])
def test_adding_and_removing_change_the_top_and_are_told_and_shown(position):
    events = [Removed(0, "d4", 1), Added(0, "d4", (0, 1)), Added(None, "e5", (1,))]
    seen = view(position.after(events))
    assert (seen["board"]["d4"], seen["board"]["e5"], seen["path"]) == ([0, 0, 1], [1], ["d4"])
    told = position.game.describe(events, Viewer())
    assert told == "Red takes 1 off d4. Red adds 1 red and 1 black to d4."


def test_a_classic_capture_saves_a_partners_pieces():
    position = classic("d4:gbrrr", 4)
    events = Checkerboard.of(position.state).captures(0, "d4", [0, 0])
    seen = view(position.after([Added(0, "d4", (0, 0)), *events]))
    assert seen["board"] == board("d4:rrrrr")
    assert (seen["reserves"], seen["captured"]) == ([0, 0, 1, 0], [1, 0, 0, 0])


def test_a_seat_that_had_passed_is_back_in_the_game_once_it_is_given_a_stack():
    position = classic("d4:r", 3, passed=(1, 2), to_move=2).after([Added(0, "e5", (1,))])
    assert position.game.ruleset.proceed(position.state, Rng(0))[-1] == TurnEnded()


def test_a_cleared_board_is_a_draw():
    position = stacks("d4:r h8:b").after([Removed(0, "d4", 1), Removed(0, "h8", 9)])
    assert position.outcome == Outcome([], "No checker is left")
    assert position.evaluate(0) == 0


def test_a_board_never_changes():
    seen = Checkerboard.of(stacks("d4:r h8:b").state)
    assert seen.put("d4", []).top("d4") is None
    with pytest.raises(TypeError):
        seen.stacks["d4"] = ()
    assert seen.top("d4") == 0


@pytest.mark.parametrize(
    ("square", "stack", "words"), [("a1", (0,), "no square called 'a1'"), ("d4", (2,), "0 to 1")]
)
def test_what_the_game_cannot_hold_is_refused(square, stack, words):
    position = start("focus-classic")
    with pytest.raises(ValueError, match=words):
        Checkerboard.of(position.state).put(square, stack)
    with pytest.raises(PluginError):
        position.after([Added(0, square, stack)])
