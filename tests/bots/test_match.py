from tabletop import Bot, Plan, Rng
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.match import next_to_act, play_on
from tests.bots.games import BentCoin, Dice, Did, Safe, TicTacToe, start


class Scripted(Bot):
    """Gives its plans in order, and notes what it was shown."""

    def __init__(self, *plans):
        self.plans = list(plans)
        self.shown = []

    def think(self, sight, rng, seconds):
        self.shown.append((list(sight.history), seconds))
        return Plan(self.plans.pop(0))


def test_a_seed_gives_the_same_whole_game():
    bots = [GeneralPlayer("random"), GeneralPlayer("easy")]
    games = [list(play_on(start(TicTacToe), bots, 60, Rng(seed))) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    assert games[0][-1].position.outcome
    assert [played.events for played in games[0]] == [[Did(s, a)] for s, a, *_ in games[0]]


def test_a_turn_has_one_budget_however_many_plans_it_takes():
    dialler = Scripted(("2", "0"), ("1",))
    game = list(play_on(start(Safe), [dialler, Scripted(("0",))], 5, Rng(0)))
    assert [played.action for played in game] == ["2", "0", "1", "0"]
    assert dialler.shown[0][1] == 5 > dialler.shown[1][1]


def test_a_plan_does_not_outlive_a_throw_of_the_dice():
    thrower = Scripted(("sound", "1"), ("2",))
    game = play_on(start(Dice), [thrower, Scripted()], 5, Rng(0))
    assert [played.action for played in game] == ["sound", "2"]


def test_each_bot_reads_its_own_move_list():
    bots = [Scripted(("heads",)), Scripted(("tails",))]
    list(play_on(start(BentCoin), bots, 5, Rng(0), [[Did(-1, "heads")]]))
    assert bots[0].shown == [(["The coin is tossed."], 5)]
    assert bots[1].shown == [(["The coin is tossed.", "0 guessed; 1 saw."], 5)]


def test_seats_that_may_act_at_once_take_it_in_turn():
    assert [next_to_act(start(BentCoin), last) for last in (0, 1)] == [1, 0]
