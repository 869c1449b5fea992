"""Asking for a review, and looking for the better move."""

from attrs import evolve
from flask import Response, jsonify, render_template, request
from msgspec.structs import replace

from tabletop.extend import Caller, SeenTable, Service, caller, draw_in_replay, service, show_table

from . import better_move, reviews
from .blueprints import TABLE, api, number_in_form, pages
from .report import Mistake


@api.operation(f"POST {TABLE}/review", "Review")
def review(service: Service, caller: Caller, id: str, version: int | None = None) -> reviews.Review:
    """Ask for a review of a finished game. Repeat until it is ready."""
    return reviews.review(service, caller, id)


@pages.post("/tables/<id>/review")
def review_part(id: str) -> Response:
    found = reviews.review(service(), caller(), id)
    table = show_table(service(), caller(), service().tables.load(id))
    html = render_template("study/review.html", review=found, table=table)
    mistakes = [_for_board(mistake, table) for mistake in found.mistakes]
    return jsonify({"ready": found.ready, "mistakes": mistakes, "html": html})


@pages.post("/tables/<id>/attempt")
def attempt(id: str) -> Response:
    """The board after each `action` tried `at` a marked mistake, and the verdict on them."""
    log, at = service().tables.load(id), number_in_form("at")
    judged = better_move.judge(service(), caller(), log, at, request.form.getlist("action"))
    frame = draw_in_replay(log, at, judged.turn.position, judged.seat, not judged.turn.is_whole)
    return jsonify({"verdict": judged.verdict, "frame": frame})


@pages.app_template_global()
def has_review(table: SeenTable) -> bool:
    """Whether somebody has asked for one, and what was found is still kept."""
    key = reviews.review_key(table.id)
    return table.status == "finished" and bool(service().queues.redis.exists(key, f"{key}:asked"))


def _for_board(mistake: Mistake, table: SeenTable) -> Mistake:
    """With secrets, another seat's picks would mark the viewer's own things, such as cards."""
    if not table.secrets or mistake.seat == table.seat:
        return mistake
    return evolve(mistake, better=tuple(replace(action, picks=()) for action in mistake.better))
