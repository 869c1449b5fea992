import pytest

from tabletop import Action, Lesson
from tabletop.service.lessons import LessonAttempt
from tabletop.testing.faults import Fault
from tabletop.testing.lessons import check_editor, check_lessons
from tests.rules.helpers import registry_of
from tests.tables.games import registry_with
from tests.testing.games import Added, Race

NEARLY = {"options": {"goal": 8}, "events": [Added(1), Added(1)]}


def race(**members):
    ruleset = type("Taught", (Race,), members)
    return registry_of(ruleset), ruleset


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        (Lesson("L", "", [["2", "4"]]), "nobody may play 4"),
        (Lesson("L", "", ["2"]), "must be lists of actions"),
        (Lesson("L", "", []), "must be lists of actions"),
        (Lesson("L", "", [["2"]], seat=1), "nothing to do"),
        (Lesson("L", "", [["2"]], seat=2), "no seat 2"),
        (Lesson("L", "", [["2"]], options={"goal": 1}), "at least 8"),
        (Lesson("L", "", [["2"]], events=["text"]), "raised AttributeError"),
        (Lesson("L", "", [["2", "1", "3", "1"]], **NEARLY), "does not end with"),
    ],
)
def test_a_lesson_that_cannot_be_solved_as_it_says_fails(lesson, words):
    with pytest.raises(Fault, match=words):
        check_lessons(*race(lessons=(lesson,)))


@pytest.mark.parametrize("own", [3, ("piano",), lambda self: 0])
def test_a_ruleset_with_its_own_use_for_the_name_is_told_to_rename_it(own):
    error = registry_with(race(lessons=own)[1]).plugins[-1].error
    assert "Taught.lessons must be a tuple of Lessons. If it is your own, rename it." in error


def test_an_editor_must_give_options():
    with pytest.raises(Fault, match="the new options"):
        check_editor(*race(position_edits=lambda self: [(Action("more"), {"goal": 9})]))


@pytest.mark.parametrize(
    ("ruleset", "title", "played", "verdict"),
    [
        ("focus-stacks", "Tall stacks go far", "b3-c3 c3-d4", "open"),
        ("focus-stacks", "Tall stacks go far", "b3-c3 c3-d4 d4-e5", "solved"),
        ("focus-stacks", "Stop in time", "c3-d4 d4-e5 end", "missed"),
        ("focus-stacks", "Stepping stones", "d4-c3 c3-d4", "missed"),
        ("focus-classic", "Mind what you uncover", "c4-e4", "missed"),
        ("focus-classic", "Earn one, and use it", "c4-e4 @f6", "solved"),
        ("focus-icehouse", "Interrupt", "pass", "missed"),
    ],
)
def test_any_win_counts_and_a_turn_off_the_line_does_not(registry, ruleset, title, played, verdict):
    lesson = next(each for each in registry.rulesets[ruleset].lessons if each.title == title)
    attempt = LessonAttempt(registry, ruleset, lesson)
    for action in played.split():
        attempt.play(action)
    assert attempt.verdict == verdict
