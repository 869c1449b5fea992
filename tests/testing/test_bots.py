import sys

import pytest

from tabletop import Bot, Plan
from tabletop.rules import watchdog
from tabletop.rules.loading import Plugin
from tabletop.rules.registry import Registry
from tabletop.testing import CheckFailed, bots
from tabletop.testing.checker import Checker
from tests.testing.games import Race


class Twice(Race):
    def legal(self, state, seat):
        return super().legal(state[: len(state) // 2], seat)


@pytest.fixture
def spend(monkeypatch):
    """Winds on the clock by which bots are timed."""
    spent = []
    monkeypatch.setattr(bots, "perf_counter", lambda: sum(spent))
    return spent.append


def warnings_of(think, **members):
    declared = {"name": "mine", "levels": ("a", "b"), "think": think, "__module__": __name__}
    bot = type("Mine", (Bot,), declared | members)
    checker = Checker(Registry([Plugin("mine", "test", (Twice,), bots=(bot,))]))
    checker.conclude([checker.play(t) for t in checker.runs("race", 2, {}, [], range(1))])
    return checker.warnings


def sound(self, sight, rng, seconds):
    assert len(sight.history) <= sight.view["total"]
    return Plan((sight.legal[0].text,))


def test_a_sound_bot_passes_and_another_games_is_not_asked():
    assert warnings_of(sound) == []
    assert warnings_of(lambda *_: 1 / 0, rulesets=("chess",)) == []


@pytest.mark.parametrize(
    ("think", "words"),
    [
        (lambda self, sight, *_: sight.view["odds"], "KeyError: 'odds'"),
        (lambda self, *_: Plan(("4" if self.level == "b" else "1",)), "(b) plans '4'"),
        (lambda self, sight, *_: Plan(("4" if sight.view["total"] > 9 else "1",)), "1. seat 0"),
        (lambda self, sight, *_: Plan((sight.legal[0],)), "plans Action("),
        (lambda *_: Plan("1"), "must give a Plan"),
        (lambda *_: Plan(()), "must give a Plan"),
        (lambda *_: sys.exit(), "SystemExit"),
        (lambda *_: "1", "must give a Plan"),
    ],
)
def test_a_faulty_bot_fails(think, words):
    with pytest.raises(CheckFailed) as raised:
        warnings_of(think)
    assert raised.value.check == "bots"
    assert words in str(raised.value)


def test_a_bot_that_cannot_warm_up_fails():
    with pytest.raises(CheckFailed, match="ZeroDivisionError"):
        warnings_of(sound, warm_up=classmethod(lambda cls: 1 / 0))


def test_a_bot_that_overruns_a_turn_fails(spend):
    with pytest.raises(CheckFailed, match="overruns its time"):
        warnings_of(lambda self, sight, rng, seconds: spend(seconds + 0.5) or Plan(("1",)))


def test_a_bot_that_never_returns_is_stopped(monkeypatch):
    def think(*_):
        while True:
            pass

    monkeypatch.setattr(bots, "_STOP_SECONDS", 0.2)
    with watchdog.running(), pytest.raises(CheckFailed, match="was stopped"):
        warnings_of(think)


def test_a_bot_that_uses_all_its_time_passes(spend):
    assert warnings_of(lambda self, sight, rng, seconds: spend(seconds) or Plan(("1",))) == []


def test_a_bot_that_a_server_would_bear_with_gets_a_warning(spend):
    assert "overruns 0.1 s" in warnings_of(lambda *_: spend(0.6) or Plan(("1",)))[0]
    assert "will be asked again" in warnings_of(lambda *_: Plan(("1", "4")))[0]


def test_the_shipped_bots_are_left_to_their_own_tests():
    assert bots.added_bots(Registry.load()) == []
