from functools import cache
from itertools import islice

import pytest

from tabletop import Action, Outcome, Position, Rng, Sight, Viewer
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.judge import Judge
from tabletop.bots.match import play_on
from tabletop.bots.scoring import scoring_of
from tabletop.bots.search import Search
from tabletop.rules.bot import LEVELS
from tabletop.rules.registry import Registry
from tests.bots.games import BentCoin, Dice, Listed, Partners, Pig, Safe, Stakes, TicTacToe, start
from tests.servers import ROOT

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
    assert think(start(Dice), "strong").actions == ("sound",)


def test_it_finds_the_running_score_in_the_view_and_which_way_it_counts():
    class Golf(Pig):
        def outcome(self, state):
            ended = super().outcome(state)
            return ended and Outcome([1 - ended.winners[0]], "Fewest")

    found = [scoring_of(start(rules).game) for rules in (Pig, Golf)]
    assert {each.path for each in found} == {("players", None, "points")}
    assert [each.sign for each in found] == [1, -1]
    assert scoring_of(start(TicTacToe).game).path is None


@pytest.mark.parametrize(("at_stake", "action"), [(2, "roll"), (8, "roll"), (45, "hold")])
def test_medium_weighs_the_dice(at_stake, action):
    position = Position(start(Pig).game, Stakes((10, 10), at_stake), ())
    assert {think(position, "medium", seed).actions for seed in range(8)} == {(action,)}


@pytest.mark.parametrize("level", ["medium", "strong"])
def test_even_with_no_time_it_takes_a_win_and_avoids_a_loss_in_one(level):
    def choices(position):
        return {think(position, level, seed, seconds=0).actions for seed in range(12)}

    assert choices(start(TicTacToe, "0314")) == {("2",)}
    assert choices(start(TicTacToe, "041")) == {("2",)}
    assert choices(Position(start(Pig).game, Stakes((98, 0), 2), ())) == {("hold",)}

    # Holding is sure to lose, since the rival would then hold too.
    class Rich(Pig):
        def evolve(self, state, event):
            after = super().evolve(state, event)
            return Stakes(after.banked, 100, 1) if event.what == "hold" else after

    assert choices(Position(start(Rich).game, Stakes((0, 0), 50), ())) == {("roll",)}


def test_it_weighs_a_secret_without_seeing_it():
    positions = {
        start(BentCoin, seed=seed).state.coin: start(BentCoin, seed=seed) for seed in range(20)
    }
    plans = [think(positions[coin], "strong") for coin in ("heads", "tails")]
    assert plans[0] == plans[1]
    assert plans[0].actions == ("heads",)


@pytest.mark.parametrize("ruleset", ["auction", "hearts", "hex", "lanterns", "pig", "race"])
@pytest.mark.parametrize("seconds", [0, 0.02])
def test_it_plays_each_example_game_in_any_time(ruleset, seconds):
    game, _ = Registry.load(ROOT / "examples" / "games").new_game(ruleset)
    bots = [GeneralPlayer("strong")] * game.seats
    played = list(islice(play_on(game.start(Rng(0))[0], bots, seconds, Rng(0)), 6))
    assert len(played) == 6
    plan = think(played[-1].position, "easy", seconds=seconds)
    assert all(0 <= chance <= 1 for chance in plan.chances)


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
