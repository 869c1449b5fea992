"""The board editor, and the links that show one position without what became of it."""

from typing import Any

from flask import Response, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tabletop import Game, Position, Rng, Viewer
from tabletop.extend import (
    BotSeat,
    NewTable,
    PluginError,
    Puzzle,
    Refused,
    create_table,
    draw_position,
    fork_table,
    introduce,
    service,
    show_table,
    visitor,
)

from .blueprints import address_of, pages
from .links import options_in_link, packed

pages.add_app_template_global(Puzzle.has_editor)


@pages.get("/games/<id>/editor")
def editor(id: str) -> str:
    frame = _editor_frame(id, options_in_link())
    return render_template("study/editor.html", ruleset=g.ruleset, frame=frame)


@pages.get("/games/<id>/editor/frame")
def editor_frame(id: str) -> Response:
    """The `position` after an `edit`."""
    options = _puzzle(id, options_in_link()).after(request.args.get("edit", ""))
    return jsonify(_editor_frame(id, options))


@pages.route("/games/<id>/puzzle", methods=["GET", "POST"])
def puzzle(id: str) -> ResponseReturnValue:
    options = options_in_link()
    if problems := _puzzle(id, options).problems:
        raise Refused("bad-field", " ".join(problems), "position")
    game, _ = service().registry.new_game(id, options=options)
    position, _ = game.start(Rng(0))
    if request.method != "POST":
        edit = url_for("study.editor", id=id, position=packed(options))
        return _position_page(position, Viewer(), can_play=True, more=("Edit this position", edit))
    seats, seat = _seats(position)
    opened = create_table(service(), introduce(), NewTable(id, seats, options=options), seat)
    return redirect(address_of(opened.log), 303)


@pages.route("/tables/<id>/positions/<int:version>", methods=["GET", "POST"])
def position_page(id: str, version: int) -> ResponseReturnValue:
    """It names no player, and shows no later move and no result."""
    log, reveal = service().tables.load(id), request.args.get("reveal") == "1"
    shown = show_table(service(), visitor(), log, version, reveal)
    position = log.tables[version].moment.position
    if request.method != "POST":
        whole = address_of(log, at=version, reveal=1 if reveal else None)
        return _position_page(
            position,
            Viewer(shown.seat, reveal),
            can_play="fork" in show_table(service(), visitor(), log).can,
            more=("See the whole game", whole),
            table_id=id,
        )
    seats, seat = _seats(position)
    opened = fork_table(service(), introduce(), id, version, seats, seat)
    return redirect(address_of(opened.log), 303)


def _puzzle(id: str, options: dict[str, Any]) -> Puzzle:
    if not Puzzle.has_editor(g.ruleset):
        raise Refused("not-found", "This game has no board editor.")
    return Puzzle.of(service().registry, id, options)


def _editor_frame(id: str, options: dict[str, Any]) -> dict[str, Any]:
    made, code = _puzzle(id, options), packed(options)
    try:
        position, edits = made.game.initial(), [action for action, _ in made.edits]
        context = {"id": id, "code": code, "problems": made.problems}
        verdict = render_template(
            "study/edited.html", to_play=None if made.problems else _to_play(position), **context
        )
        title = f"Board editor · {made.game.ruleset.name}"
        frame = draw_position(position, Viewer(), title, offered=edits, verdict=verdict)
    except PluginError:
        # No edit leads to what cannot be drawn, so the link was made by other means.
        if made.problems:
            raise Refused("bad-field", " ".join(made.problems), "position") from None
        raise
    return frame | {"code": code}


def _position_page(position: Position, viewer: Viewer, can_play: bool, **context: Any) -> str:
    game, heading = position.game, _to_play(position)
    if position.to_act and not game.secrets:
        viewer = Viewer(position.to_act[0])
    return render_template(
        "study/position.html",
        ruleset=type(game.ruleset),
        game=game,
        heading=heading,
        levels=_levels(game) if can_play and position.to_act else None,
        frame=draw_position(position, viewer, f"{heading} · {game.ruleset.name}"),
        **context,
    )


def _to_play(position: Position) -> str:
    names = [position.game.seat_name(seat) for seat in position.to_act]
    listed = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    return f"{listed or 'Nobody is'} to play"


def _levels(game: Game) -> list[str]:
    registry = service().registry
    return [each for each in registry.levels_for(game.ruleset.id) if registry.bot(game, each)]


def _seats(position: Position) -> tuple[tuple[str, ...], int]:
    """The visitor takes the seat that is to act, and bots of the chosen level take the rest."""
    mine, rival = next(iter(position.to_act), 0), str(BotSeat(request.form.get("level", "")))
    return tuple("human" if seat == mine else rival for seat in range(position.game.seats)), mine
