"""A lesson's page. It sends all of an attempt's actions each time, and gets the new frames."""

from typing import Any

from flask import Response, g, jsonify, render_template, request

from tabletop import Lesson, Viewer
from tabletop.extend import LessonAttempt, Refused, SeenAction, draw_position, service

from .blueprints import pages


@pages.get("/games/<id>/lessons/<int:number>")
def lesson_page(id: str, number: int) -> str:
    lesson, attempt = _begin(id, number)
    return render_template(
        "study/lesson.html",
        ruleset=g.ruleset,
        lesson=lesson,
        number=number,
        frame=_frame(id, number, lesson, attempt, len(attempt.steps) - 1),
    )


@pages.get("/games/<id>/lessons/<int:number>/frames")
def lesson_frames(id: str, number: int) -> Response:
    """A frame for the last action that was `played`, and for each reply to it."""
    (lesson, attempt), first = _begin(id, number), 0
    for action in request.args.getlist("played"):
        first = len(attempt.steps)
        attempt.play(action)
    steps = range(first, len(attempt.steps))
    return jsonify([_frame(id, number, lesson, attempt, step) for step in steps])


def _begin(id: str, number: int) -> tuple[Lesson, LessonAttempt]:
    lessons = g.ruleset.lessons
    if not 1 <= number <= len(lessons):
        raise Refused("not-found", "This game has no such lesson.")
    lesson = lessons[number - 1]
    return lesson, LessonAttempt(service().registry, id, lesson)


def _frame(
    id: str, number: int, lesson: Lesson, attempt: LessonAttempt, index: int
) -> dict[str, Any]:
    step, is_last = attempt.steps[index], index == len(attempt.steps) - 1
    verdict, hint = (attempt.verdict, attempt.hint) if is_last else ("open", None)
    context = {"ruleset": g.ruleset, "lesson": lesson, "number": number}
    frame = draw_position(
        step.position,
        Viewer(lesson.seat),
        f"{lesson.title} · {step.position.game.ruleset.name}",
        attempt.legal if is_last else (),
        number=index,
        verdict=render_template("study/verdict.html", verdict=verdict, told=step.told, **context),
    )
    return frame | {"verdict": verdict, "hint": hint and SeenAction.of(hint)}
