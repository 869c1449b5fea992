import subprocess
import sys

import pytest

from focus_stacks.engine import CheckerboardEngine
from tabletop import Rng
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.match import play_on
from tests.focus_stacks.engine.helpers import play, puzzle, registry, start, think

LEVELS = CheckerboardEngine.levels


def test_loading_the_plugins_imports_neither_numba_nor_numpy():
    script = (
        "import sys; from tabletop.rules.registry import Registry; registry = Registry.load();"
        "print(registry.bot(registry.new_game('focus-stacks')[0], 'strong').name,"
        "{'numba', 'numpy'} & set(sys.modules))"
    )
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert said == "checkerboard engine set()\n"


@pytest.mark.parametrize(
    ("ruleset", "seats", "house_rules"),
    [
        ("focus-stacks", 2, ["no-diagonals", "split-stacks", "reserves", "king-of-the-hill"]),
        ("focus-classic", 2, ["opening-swap"]),
        ("focus-classic", 3, []),
    ],
)
def test_it_plays_every_shipped_table_unless_numba_is_missing(
    ruleset, seats, house_rules, monkeypatch
):
    game, _ = registry().new_game(ruleset, seats, {}, house_rules)
    assert registry().bot(game, "medium") is CheckerboardEngine
    monkeypatch.setattr("focus_stacks.engine.bot.HAS_NUMBA", False)
    assert registry().bot(game, "medium") is GeneralPlayer


@pytest.mark.parametrize(
    ("ruleset", "house_rules", "options"),
    [
        ("focus-stacks", [], {}),
        ("focus-stacks", ["no-diagonals"], {"max_height": 8}),
        ("focus-stacks", ["no-backtracking"], {"max_height": 3}),
        ("focus-stacks", ["split-stacks", "reserves"], {}),
        ("focus-stacks", ["king-of-the-hill"], {}),
        ("focus-classic", [], {}),
        ("focus-classic", ["opening-swap"], {}),
    ],
)
def test_medium_beats_easy_with_plans_that_are_whole_legal_turns(ruleset, house_rules, options):
    position = start(ruleset, house_rules, **options)
    while not position.outcome:
        before, seat = position, position.state.to_move
        *steps, last = think(position, ("easy", "medium")[seat], position.state.turn).actions
        position = play(position, *steps)
        assert position.state.turn == before.state.turn
        position = play(position, last)
        assert position.outcome or position.starts_turn(before)
    assert position.outcome.winners == (1,)


def test_it_finds_a_winning_combination():
    position = puzzle({"a1": [1], "b2": [0], "c3": [0], "d4": [0, 0], "f6": [0]}, to_move=1)
    plan = think(position, "strong")
    assert plan.actions == ("a1-b2", "b2-c3", "c3-d4", "d4-e5", "e5-f6")
    assert plan.chances == (0, 1)


def test_it_finishes_a_turn_that_is_already_begun():
    position = play(puzzle({"a1": [0, 0], "b2": [1], "d4": [1]}), "a1-b2")
    assert think(position, "strong").actions == ("b2-c3", "c3-d4")


def test_it_ends_its_turn_in_a_dead_end():
    position = puzzle({"a2": [0] * 5, "h8": [1]}, ["no-backtracking", "no-diagonals"])
    assert think(play(position, "a2-b2", "b2-b1", "b1-a1"), "medium").actions == ("end",)


def test_it_sits_on_a_lead_until_stalemate():
    board = {"a1": [0], "a2": [1, 0, 0, 0, 0], "h7": [0, 0, 1], "h8": [0, 0, 1]}
    position = play(puzzle(board, quiet_turns=2), "a1-a2", "end", "h8-g8", "end")
    plan = think(position, "strong")
    assert play(position, *plan.actions).outcome.winners == (0,)
    assert plan.chances == (1, 0)


def test_it_captures_to_put_off_a_stalemate_that_it_would_lose():
    board = {"a1": [0], "a2": [0] * 5, "e8": [1, 1, 1], "h8": [1, 1, 1], "a8": [0], "b1": [1, 0]}
    position = play(puzzle(board, quiet_turns=2), "a1-a2", "end", "e8-f8", "end")
    assert play(position, "a8-a7").outcome.winners == (1,)
    assert play(position, *think(position, "medium").actions).state.turns_left == 2


@pytest.mark.parametrize("ruleset", CheckerboardEngine.rulesets)
@pytest.mark.parametrize("level", LEVELS)
def test_it_has_a_turn_ready_with_no_time(ruleset, level):
    position = start(ruleset)
    plan = think(position, level, seconds=0)
    assert play(position, *plan.actions).to_act == (1,)
    assert 0 < plan.chances[0] == pytest.approx(1 - plan.chances[1])


@pytest.mark.parametrize("ruleset", CheckerboardEngine.rulesets)
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_seed_fixes_its_choice_and_seeds_differ(ruleset, level):
    plans = [think(start(ruleset), level, seed % 6) for seed in range(7)]
    assert plans[0] == plans[6]
    assert len(set(plans)) > 2


def test_easy_plays_short_combinations_and_beats_random():
    game = list(play_on(start(), [CheckerboardEngine("easy"), GeneralPlayer("random")], 60, Rng(1)))
    assert max(len(each.position.state.path) for each in game if each.seat == 0) == 3
    assert game[-1].position.outcome.winners == (0,)


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("seat", [0, 1])
def test_it_comes_forward_against_a_player_who_sits_still(level, seat):
    home, position = "78" if seat == 0 else "12", start()
    while not position.outcome:
        state = position.state
        if state.to_move == seat:
            position = play(position, *think(position, level, state.turn).actions)
        elif state.path:
            position = play(position, "end")
        else:
            steps = Rng(state.turn).shuffled(action.text for action in position.legal(1 - seat))
            position = play(
                position,
                max(steps, key=lambda step: (step[-1] in home, step[-2:] not in state.board)),
            )
    assert position.state.lost[1 - seat] > 0
