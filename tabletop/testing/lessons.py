"""Checks of what a ruleset offers away from a table: its lessons, and its board editor."""

from collections.abc import Sequence
from typing import Any

from ..rules.errors import PluginError, SetupError
from ..rules.lesson import Lesson
from ..rules.options import options_class
from ..rules.registry import Registry
from ..rules.ruleset import Ruleset
from ..rules.values import Viewer
from ..service.lessons import LessonAttempt
from ..service.puzzles import Puzzle
from ..tables.refusals import Refused
from .actions import check_listed
from .faults import Fault
from .pages import check_board, check_waiting_board

_EDITS_DRAWN = 5


def check_lessons(registry: Registry, ruleset: type[Ruleset[Any]]) -> None:
    for lesson in ruleset.lessons:
        try:
            if not lesson.solutions or any(isinstance(each, str) for each in lesson.solutions):
                raise ValueError('Its solutions must be lists of actions, as in [["e2-e3"]].')
            for solution in lesson.solutions:
                _follow(LessonAttempt(registry, ruleset.id, lesson), lesson, solution)
        except (ValueError, SetupError, PluginError, Refused) as error:
            cause = f" ({error.__cause__!r})" if error.__cause__ else ""
            raise Fault("lessons", f"The lesson “{lesson.title}” fails. {error}{cause}") from error


def _follow(attempt: LessonAttempt, lesson: Lesson, solution: Sequence[str]) -> None:
    if not attempt.legal:
        raise ValueError("It leaves the learner nothing to do.")
    while attempt.verdict == "open" and len(attempt.steps) <= len(solution):
        attempt.play(solution[len(attempt.steps) - 1])
    if attempt.verdict != "solved" or len(attempt.steps) - 1 != len(solution):
        raise ValueError(f"It does not end with the solution {list(solution)}.")
    for step in attempt.steps:
        check_board(step.position, Viewer(lesson.seat), step.position.legal(lesson.seat))


def check_editor(registry: Registry, ruleset: type[Ruleset[Any]]) -> None:
    if not Puzzle.has_editor(ruleset):
        return
    try:
        puzzle = Puzzle.of(registry, ruleset.id, {})
        edits = puzzle.edits
        check_listed([action for action, _ in edits], "The editor")
        if not all(isinstance(options, options_class(ruleset)) for _, options in edits):
            raise Fault("pages", "`position_edits` must give an Action and the new options.")
        for action, _ in edits[:: len(edits) // _EDITS_DRAWN + 1]:
            check_waiting_board(Puzzle.of(registry, ruleset.id, puzzle.after(action.text)).game)
    except (PluginError, Refused) as error:
        raise Fault("pages", f"The editor fails. {error} ({error.__cause__!r})") from error
