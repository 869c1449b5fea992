"""A game's own bot at a table with house rules that it has never heard of."""

import pytest

from focus_stacks import Checkerboard, Removed, TurnEnded, route
from focus_stacks.engine import CheckerboardEngine
from focus_stacks.engine.bans import bans_of
from focus_stacks.engine.loading import NUMBERS
from tabletop import Action, Bot, Game, HouseRule, Outcome, Plan, Rng, Sight, Viewer
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.goal import is_reversed
from tabletop.bots.learning.network import Network
from tabletop.bots.match import play_on
from tabletop.bots.probing import RuleEffect, effect_of_rules
from tabletop.rules.game import Chosen
from tabletop_workers.training.self_play import SelfPlay
from tests.bots.games import TicTacToe
from tests.focus_stacks.engine.helpers import play, registry

pytestmark = pytest.mark.slow

AMPLE = 600
"""Seconds that no test uses up: below `strong`, work alone bounds the search."""


class NoSidesteps(HouseRule):
    id = name = "no-sidesteps"

    def legal(self, state, seat):
        steps = ((action, route(action)) for action in super().legal(state, seat))
        return [action for action, way in steps if not way or way[0][1] != way[1][1]]


class Corner(HouseRule):
    """Whoever ends a turn on h8 wins."""

    id = name = "corner"

    def outcome(self, state):
        board = Checkerboard.of(state)
        if not board.path and board.top("h8") is not None:
            return Outcome([board.top("h8")], "Cornered")
        return super().outcome(state)


class Lightning(HouseRule):
    id = name = "lightning"

    def legal(self, state, seat):
        board = Checkerboard.of(state)
        can = seat == board.to_move == 0 and board.turn == 0 and not board.path
        return [*super().legal(state, seat), *[Action("strike")] * can]

    def decide(self, state, seat, action, rng):
        if action == "strike":
            return [Removed(seat, "e7", 5), TurnEnded()]
        return super().decide(state, seat, action, rng)


class Giveaway(HouseRule):
    id = name = "giveaway"
    reverses_goal = True

    def outcome(self, state):
        if (outcome := super().outcome(state)) and outcome.winners:
            return Outcome([1 - outcome.winners[0]], "Gave all away")
        return outcome


class Hasty(HouseRule):
    id = name = "hasty"

    def outcome(self, state):
        return Outcome([0], "Hasty") if Checkerboard.of(state).turn else None


class NoInterrupts(HouseRule):
    id = name = "no-interrupts"

    def legal(self, state, seat):
        return [a for a in super().legal(state, seat) if not a.text.startswith("interrupt")]


def start(rule, board=None, ruleset="focus-stacks", **options):
    if board:
        options["position"] = {"board": board, "to_move": 0}
    plain, _ = registry().new_game(ruleset, 2, options)
    return Game(plain.ruleset, [Chosen(rule, None)]).start(Rng(0))[0]


def seated(position, level="medium"):
    return registry().bot(position.game, level)(level)


def think(position, bot=None, seed=0):
    sight = Sight(position, Viewer(position.to_act[0]))
    return (bot or seated(position)).think(sight, Rng(seed), AMPLE).actions


@pytest.mark.parametrize(
    ("rule", "ruleset", "name"),
    [
        (NoSidesteps, "focus-stacks", "checkerboard engine, adapting"),
        (NoInterrupts, "focus-icehouse", "pyramid wizard, adapting"),
    ],
)
def test_it_keeps_to_a_forbidding_rule_and_beats_chance(rule, ruleset, name):
    position = start(rule, ruleset=ruleset)
    bots = [seated(position, "random"), seated(position, "casual")]
    assert bots[1].name == name
    *_, last = play_on(position, bots, AMPLE, Rng(0))
    assert last.position.outcome.winners == (1,)


def test_the_engine_finds_out_which_steps_are_forbidden():
    routes = bans_of(start(NoSidesteps).game).routes
    assert routes[:, NUMBERS["d4"], [NUMBERS["c4"], NUMBERS["e4"]]].all()
    assert not routes[:, NUMBERS["d4"], [NUMBERS["c5"], NUMBERS["d3"]]].any()
    assert bans_of(start(Lightning).game) is None


@pytest.mark.parametrize("level", ["casual", "medium", "strong"])
def test_it_takes_a_win_that_only_the_rule_knows(level):
    position = start(Corner, {"f6": [0, 0], "a1": [0], "b2": [1], "a8": [1]})
    assert play(position, *think(position, seated(position, level))).outcome.winners == (0,)


def test_it_stops_such_a_win_rather_than_take_a_bigger_stack():
    position = start(Corner, {"f6": [0], "g7": [1], "a1": [0], "b2": [1, 1, 1, 1], "a8": [1]})
    assert think(position)[0] == "f6-g7"
    assert think(position, seated(position).adviser("medium"))[0] == "a1-b2"


def test_it_plays_an_action_that_the_rule_adds():
    position = start(Lightning, {"a1": [0, 0], "e7": [1] * 5, "h7": [1]})
    assert think(position) == ("strike",)


def test_it_follows_a_goal_that_is_turned_round():
    position = start(Giveaway, {"d4": [0], "e5": [1]})
    for seed in range(3):
        assert not play(position, *think(position, seed=seed)).outcome


@pytest.mark.parametrize("advice", [lambda: [Plan(("3",))], lambda: [Plan(("9",))], {}.popitem])
def test_any_games_bot_can_advise_and_need_not_be_right(advice):
    class Adviser(Bot):
        name = "adviser"
        house_rules = ()

        def think(self, sight, rng, seconds):
            raise NotImplementedError

        def propose(self, sight, rng, seconds, to_lose, learnt):
            return advice()

    class Middle(HouseRule):
        id = name = "middle"

        def outcome(self, state):
            return Outcome([state.index("4") % 2], "middle") if "4" in state else None

    position, _ = Game(TicTacToe(None, 2), [Chosen(Middle, None)]).start(Rng(0))
    assert think(position, GeneralPlayer.advised_by(Adviser)("medium")) == ("4",)


def test_only_an_evaluation_that_is_negated_turns_the_goal_round():
    class Negated(HouseRule):
        id = name = "negated"

        def evaluate(self, state, seat):
            return -super().evaluate(state, seat)

    assert is_reversed(start(Negated).game)
    for rule in ("reserves", "king-of-the-hill"):
        assert not is_reversed(registry().new_game("focus-stacks", 2, {}, [rule])[0])


def test_random_play_shows_how_far_a_rule_departs():
    assert effect_of_rules(start(NoInterrupts).game, ()) is RuleEffect.UNSEEN
    assert effect_of_rules(start(NoSidesteps).game, ()) is RuleEffect.FORBIDS
    assert effect_of_rules(start(Hasty).game, ()) is RuleEffect.JUDGES
    assert effect_of_rules(start(Lightning).game, ()) is RuleEffect.ALTERS


class Flanks(HouseRule):
    """Whoever begins a turn with two stacks on these squares wins."""

    id = name = "flanks"

    def outcome(self, state):
        board = Checkerboard.of(state)
        held = sum(board.top(square) == board.to_move for square in ("a3", "a6", "h3", "h6"))
        if held >= 2 and not board.path:
            return Outcome([board.to_move], "Flanked")
        return super().outcome(state)


def test_training_has_the_engine_work_out_a_way_to_win_and_then_search_for_it():
    position = start(Flanks, {"a3": [0], "g2": [0], "c3": [0], "d4": [1], "d8": [1], "e8": [1]})
    self_play, network = SelfPlay(start(Flanks).game, CheckerboardEngine, 0), Network(2)
    for _ in range(50):
        if len(network.findings) < 2:
            network.findings += tuple(self_play.play(network, AMPLE, games=1).findings)
    assert len(network.findings) == 2
    engine = CheckerboardEngine("medium")
    assert think(position, engine)[0] == "c3-d4"
    engine.findings = Network.from_bytes(network.to_bytes()).findings
    assert think(position, engine) == ("g2-h3",)


def test_a_win_that_the_board_does_not_show_is_no_finding():
    assert CheckerboardEngine("easy").study(play(start(Hasty), "a2-a3")) is None
