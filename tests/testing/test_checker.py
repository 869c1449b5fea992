from types import ModuleType

import pytest

from tabletop import SetupError
from tabletop.testing import CheckFailed, Match, check
from tabletop.testing.checker import Checker
from tabletop.testing.match import registry_with
from tabletop.testing.names import check_overrides
from tests.testing import games


def failure(ruleset, house_rules=(), **settings):
    with pytest.raises(CheckFailed) as raised:
        check(ruleset, house_rules, plugins=[games], max_actions=200, **settings)
    return raised.value


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "ruleset", ["race", "high-card", "refusessometables", "hashelpers", "hidesfromeveryone"]
)
def test_a_sound_game_passes_with_no_warning(ruleset):
    assert check(ruleset, plugins=[games]) is None


@pytest.mark.parametrize("ruleset", games.SUSPECT)
def test_a_game_that_may_be_sound_passes_with_a_warning(ruleset):
    checker = Checker(registry_with([games]))
    runs = checker.runs(ruleset, 2, {}, [], range(1))
    checker.check_names(runs[0])
    checker.conclude([checker.play(run) for run in runs])
    (warning,) = checker.warnings
    assert games.SUSPECT[ruleset] in warning


def test_check_gives_warnings_as_pythons_own():
    with pytest.warns(UserWarning, match="only a cache"):
        check("caches", plugins=[games], games=1)


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", games.BROKEN)
def test_a_broken_game_fails_the_right_check(ruleset):
    name, words = games.BROKEN[ruleset]
    failed = failure(ruleset)
    assert failed.check == name
    assert words in str(failed)
    assert f"Seed {failed.seed}, " in str(failed)


def test_a_memory_changed_in_place_fails():
    assert failure("race", ["memory-mutates"]).check == "purity"


def test_a_house_rule_keeps_nothing_on_self_either():
    assert "CountsBesideItsMemory.asked changes" in str(failure("race", ["counts-beside"]))


def test_a_house_rule_that_says_ruleset_for_rulesets_is_reminded():
    class Singular(games.BanOnThrees):
        ruleset = "race"

    (warning,) = check_overrides([Singular])
    assert "Should it be `rulesets`?" in warning


def test_a_house_rules_options_are_varied_unless_given():
    assert "ban.strict=true" in str(failure("race", ["ban"]))
    check("race", [{"id": "ban", "options": {"strict": False}}], plugins=[games], games=1)


@pytest.mark.parametrize("seed", range(4))
def test_the_game_is_shrunk_to_the_shortest(seed):
    failed = failure("raisesonthreethrees", seed=seed)
    assert failed.actions == [(0, "3"), (1, "3"), (0, "3")]
    assert "    3. seat 0: 3" in str(failed)


def test_the_seed_and_actions_give_the_same_game_in_a_match():
    failed = failure("movelistleaks", seed=7)
    match = Match("movelistleaks", plugins=[games], seed=failed.seed)
    match.play(*(action for _, action in failed.actions))
    assert f"'A draw of {match.events[-1].card}.' against" in str(failed)


def test_a_long_game_is_listed_by_its_ends():
    failed = failure("endless")
    assert len(failed.actions) == 200
    assert "(140 more)" in str(failed)


def test_a_failure_is_an_assertion_error():
    assert isinstance(failure("stuck"), AssertionError)


def test_a_plugin_that_does_not_load_is_named():
    with pytest.raises(SetupError, match=r"empty did not load: .*adds nothing"):
        check("race", plugins=[games, ModuleType("empty")])


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"ruleset": "rice"}, "no ruleset called rice"),
        ({"ruleset": "race", "seats": 5}, "2 to 3 seats"),
        ({"ruleset": "race", "options": {"goal": 1}}, "at least 8"),
        ({"ruleset": "race", "games": 0}, "at least 1"),
    ],
)
def test_nothing_to_play_is_an_error_and_not_a_pass(settings, words):
    with pytest.raises(ValueError, match=words):
        check(**settings, plugins=[games])
