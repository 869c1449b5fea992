from functools import cache

import pytest

from tabletop import Action, Rng, Sight, Viewer
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.judge import Judge
from tabletop.bots.search import Search
from tabletop.rules.bot import LEVELS
from tabletop.rules.registry import Registry
from tests.bots.games import BentCoin, Dice, Listed, Partners, Safe, TicTacToe, start

AMPLE = 600
"""Seconds that no test uses up, so that work alone bounds the search."""


def think(position, level, seed=0, seconds=AMPLE):
    sight = Sight(position, Viewer(position.to_act[0]))
    return GeneralPlayer(level).think(sight, Rng(seed), seconds)


def search(position, visits, seed=0):
    seat = position.to_act[0]
    judge = Judge(position.game, seat, None, None)
    tree = Search(Sight(position, Viewer(seat)), position, Rng(seed), judge)
    tree.run(visits, float("inf"))
    return tree.best_plan()[0]


@cache
def value(crosses, noughts):
    """What best play gives the player who marked last."""
    order = [*"".join(map("".join, zip(crosses, noughts, strict=False))), *crosses[len(noughts) :]]
    if outcome := TicTacToe(None, 2).outcome(tuple(order)):
        return len(outcome.winners)
    return -max(value_of([*order, cell]) for cell in "012345678" if cell not in order)


def value_of(marks):
    return value("".join(sorted(marks[::2])), "".join(sorted(marks[1::2])))


def test_it_is_registered_for_every_level():
    game = start(TicTacToe).game
    assert {Registry.load().bot(game, level) for level in LEVELS} == {GeneralPlayer}


@pytest.mark.parametrize("marks", ["0", "1", "4", "01", "048", "408", "145", "0481", "0318"])
def test_it_finds_the_best_mark_in_tic_tac_toe(marks):
    best = max(value_of(marks + cell) for cell in "012345678" if cell not in marks)
    assert value_of(marks + search(start(TicTacToe, marks), 1500).actions[0]) == best


@pytest.mark.parametrize("seed", range(5))
def test_it_takes_the_quickest_win(seed):
    plan = think(start(TicTacToe, "0142"), "strong", seed)
    assert (plan.actions, plan.chances) == (("8",), (1, 0))


def test_strong_stops_once_it_has_proved_a_draw():
    assert think(start(TicTacToe, "0481"), "strong").chances == (0.5, 0.5)


def test_it_plans_a_whole_turn_and_no_further():
    assert think(start(Safe), "strong").actions == ("2", "0", "1")
    assert think(start(Safe, "2"), "strong").actions == ("0", "1")


def test_it_counts_on_its_partner():
    plan = think(start(Partners, seats=4), "strong")
    assert plan.actions != ("shirk",)
    assert plan.chances == (1, 0, 1, 0)


def test_a_plan_stops_at_a_throw_of_the_dice():
    assert search(start(Dice), 300).actions == ("sound",)


def test_it_weighs_a_secret_without_seeing_it():
    positions = {
        start(BentCoin, seed=seed).state.coin: start(BentCoin, seed=seed) for seed in range(20)
    }
    plans = [search(positions[coin], 300) for coin in ("heads", "tails")]
    assert plans[0] == plans[1]
    assert plans[0].actions == ("heads",)


def test_it_plays_at_random_when_the_rules_cannot_sample():
    class Sealed(TicTacToe):
        secrets = True

    assert len({think(start(Sealed, "0142"), "strong", seed) for seed in range(40)}) == 5


def test_it_follows_the_evaluation_in_a_game_too_long_to_play_out():
    class Endless(Listed):
        def legal(self, state, seat):
            return map(Action, "0123") if len(state) % 2 == seat else ()

        def outcome(self, state):
            return None

        def evaluate(self, state, seat):
            return (state[seat::2].count("2") - state[1 - seat :: 2].count("2")) / 20

    assert {think(start(Endless), "medium", seed).actions for seed in range(5)} == {("2",)}


@pytest.mark.parametrize("level", LEVELS)
def test_it_answers_with_no_time_and_varies_its_play(level):
    openings = {think(start(TicTacToe), level, seed, seconds=0).actions for seed in range(10)}
    assert len(openings) > 2
    assert all(len(actions) == 1 and actions[0] in "012345678" for actions in openings)


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_a_combination_of_five_steps_under_house_rules(seed):
    board = {"a1": [0], "b2": [1], "c3": [1], "d4": [1, 1], "f6": [1], "h1": [0], "a8": [0]}
    options = {"position": {"board": board}}
    game, _ = Registry.load().new_game("focus-stacks", 2, options, ["split-stacks"])
    plan = search(game.start(Rng(0))[0], 300, seed)
    assert plan.actions == ("a1-b2", "b2-c3", "c3-d4", "d4-e5", "e5-f6")
