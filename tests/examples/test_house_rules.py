from importlib import import_module

import pytest

from focus_icehouse import Play, PyramidBoard
from focus_stacks import Checkerboard
from tabletop import Viewer
from tabletop.service.drawing import draw_board
from tabletop.testing import Match, check
from tests.servers import ROOT

FOLDER = ROOT / "examples" / "house-rules"
RULESETS = {"lake": "focus-stacks", "beacons": "focus-stacks", "plunder": "focus-icehouse"}
# So few kinds of card that both hands hold each of them.
DECK = "20 Grove {green land}\n20 Hound {red summon}\n20 Veto {red interrupt}"


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)


def start(rule, **settings):
    return Match(RULESETS[rule], [rule], plugins=[import_module(rule)], **settings)


@pytest.mark.parametrize("rule", RULESETS)
def test_it_stays_small(rule):
    assert len((FOLDER / f"{rule}.py").read_text().splitlines()) < 60


@pytest.mark.slow
@pytest.mark.parametrize("rule", RULESETS)
def test_it_keeps_the_contract(rule):
    assert check(RULESETS[rule], [rule], plugins=[import_module(rule)], seats=2, games=1) is None


def test_the_lake_is_marked_and_cannot_be_entered():
    match = start("lake")
    match.play("b2-b3", "a7-a6")
    assert {action for action in match.actions() if action[-1] == "4"} == {"b3-a4"}
    assert len({mark.pick for mark in match.position.marks(Viewer())}) == 12


class TestBeacons:
    @pytest.fixture
    def match(self):
        """Red is to move, and stands on the beacon at e4."""
        match = start("beacons")
        match.play("e2-e3", "a7-a6", "e3-e4", "a6-a5")
        return match

    def test_lighting_one_burns_the_checker_marks_the_square_and_takes_the_turn(self, match):
        assert [action for action in match.actions() if "light" in action] == ["light e4"]
        match.play("light e4")
        board = Checkerboard.of(match.position.state)
        assert (board.stacks["e4"], board.to_move, match.position.outcome) == ((), 1, None)
        marks = {(mark.pick, mark.seat) for mark in match.position.marks(Viewer())}
        assert marks == {("b4", None), ("d5", None), ("e4", None), ("g5", None), ("e4", 0)}

    def test_each_seat_may_light_a_beacon_once(self, match):
        match.play("light e4", "e7-e6", "d2-d3", "e6-e5", "d3-e4", "a5-a6")
        assert "light e4" not in match.actions()
        match.play("e4-f4", "e5-e4", "f4-f3", "light e4")
        assert match.position.outcome is None

    def test_the_second_wins(self, match):
        match.play("light e4", "a5-a6", "b2-b3", "a6-a5", "b3-b4", "a5-a6", "light b4")
        outcome = match.position.outcome
        assert (outcome.winners, outcome.reason) == ((0,), "Red lit two beacons")


def cast(match, kind, owner):
    """The caster plays a card of that type to make, or to hit, a small pyramid of the owner's."""
    for play in filter(None, map(Play.parse, match.actions())):
        target = play.before if kind == "summon" else play.after
        if play.type == kind and target and (target.owner, target.size) == (owner, 1):
            return match.play(play.text)
    raise AssertionError(f"No {kind} among {match.actions()}")


def pyramids(match):
    return sorted(each.text for each in PyramidBoard.of(match.position.state).pyramids)


class TestPlunder:
    @pytest.fixture
    def match(self):
        """Seat 0 is to play, and each seat has one small green pyramid."""
        match = start("plunder", seats=2, options={"deck": DECK}, seed=1)
        for seat in (0, 1):
            match.play(match.actions(seat)[0], seat=seat)
        for seat in (0, 1):
            cast(match, "land", seat)
        return match

    def test_a_summon_on_a_rival_brings_back_a_small_pyramid(self, match):
        cast(match, "summon", 1)
        match.play("pass")
        assert pyramids(match) == ["0-green-1", "0-green-1"]

    def test_a_summon_on_your_own_brings_nothing(self, match):
        cast(match, "summon", 0)
        match.play("pass")
        assert pyramids(match) == ["1-green-1"]

    def test_an_interrupted_summon_brings_nothing(self, match):
        cast(match, "summon", 1)
        match.play(next(action for action in match.actions() if action.startswith("interrupt")))
        assert pyramids(match) == ["0-green-1", "1-green-1"]

    def test_the_summon_alone_says_so(self, match):
        page = draw_board(match.game, match.view(0), 0, match.position.legal(0), ["", ""])
        assert "Reduce any but red; loot a rival’s" in page
        assert "green; loot" not in page
