"""A position away from any table, as a frame that the table's scripts can show and pick on."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen
from flask import Response, abort, g, render_template, request, send_from_directory

from ...rules.game import Position
from ...rules.values import Action, Mark, View, Viewer
from ...service.drawing import draw_board, draw_panels, file_of
from ...tables.picture import SeenAction
from .blueprint import pages
from .frames import Frame, as_button


@frozen
class _Seen:
    view: View
    marks: Sequence[Mark]
    to_act: Sequence[int]


def draw_position(
    position: Position,
    viewer: Viewer,
    title: str,
    legal: Sequence[Action] = (),
    offered: Sequence[Action] = (),
    number: int = 0,
    **parts: str,
) -> Frame:
    """A frame for the table's scripts, with any further `parts` of HTML.

    The board is told of the `legal` actions. Those that are `offered` it knows nothing of.
    """
    game = position.game
    seen = _Seen(position.view(viewer), position.marks(viewer), position.to_act)
    given = game, seen.view, viewer.seat, legal, [""] * game.seats, position.outcome is not None
    board = draw_board(*given)
    context: dict[str, Any] = {"table": seen, "board": board, "panels": draw_panels(*given)}
    context |= {"game": game, "root": request.script_root}
    drawn = {name: render_template(f"parts/{name}.html", **context) for name in ("board", "marks")}
    actions = map(SeenAction.of, [*legal, *offered])
    return {
        "version": number,
        "position": number,
        "question": number,
        "seat": viewer.seat,
        "status": "practice",
        "title": title,
        "legal": list(actions if board else map(as_button, actions)),
        "parts": {name: html.strip() for name, html in (drawn | parts).items()},
    }


@pages.get("/games/<id>/style.css")
def game_stylesheet(id: str) -> Response:
    path = file_of(g.ruleset, "stylesheet") or abort(404)
    return send_from_directory(path.parent, path.name)
