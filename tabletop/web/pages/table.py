"""A table's page, its live frames, and the commands that the JSON API leaves to a browser."""

from collections.abc import Mapping

from attrs import evolve
from flask import Response, current_app, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...rules.game import Position
from ...service.callers import Caller
from ...service.tables import editions, opening, playing, watching
from ...tables.commits import encode
from ...tables.log import Log
from ...tables.refusals import Refused
from ..authoring import is_author
from ..context import caller, service, streams
from ..streams import sse
from .blueprint import pages
from .frames import STEP, Frame, Framer, levels_at
from .patches import Sent, digest_of, patched
from .settings_form import read_seats
from .visitor import introduce, visitor


@pages.get("/tables/<id>")
def table_page(id: str) -> str:
    browser, log, at = visitor(), service().tables.load(id), _number(request.args, "at")
    framer = _framer(id, browser)
    latest = framer.opening(log, at)
    return render_template(
        "table.html",
        table=watching.show(service(), browser, log),
        game=log.game,
        ruleset=type(log.game.ruleset),
        levels=levels_at(service(), log),
        latest=latest | {"digest": digest_of(latest)},
        past=None if at is None or at == log.table.version else framer.past(log, at),
        reveal=framer.reveal,
        link=framer.link,
        facing=framer.facing,
        paced=STEP,
    )


@pages.get("/tables/<id>/stream")
def stream(id: str) -> Response:
    """Frames, from the version `after` which the page has."""
    framer, after = _framer(id, _holder()), _number(request.args, "after") or 0
    held = request.args.get("held")

    def frames(log: Log, before: Sent | None) -> tuple[Sent, bytes]:
        sent, events = before or Sent(after), b""
        for whole in framer.since(log, sent.version):
            if not sent.parts and held == digest_of(whole):
                sent = Sent(after, tuple(whole["parts"].items()))
            frame, sent = patched(whole, sent)
            events += sse("frame", sent.version, encode(frame))
        return sent, events

    form = framer.root, framer.link, framer.reveal, framer.facing, framer.caller.hand
    return streams().open(id, framer.caller, frames, form)


@pages.get("/tables/<id>/frame")
def frame(id: str) -> Response:
    """The position `at` a version; or the present, which is null if it is still `after`."""
    framer, log = _framer(id, _holder()), service().tables.load(id)
    at, after = _number(request.args, "at"), _number(request.args, "after") or 0
    if at is not None:
        return jsonify(framer.past(log, at))
    return jsonify(None if after == log.table.version else framer.present(log, after))


@pages.post("/tables/<id>/sit")
def sit(id: str) -> ResponseReturnValue:
    """On a slow line the browser posts this itself, perhaps twice, before the script has come."""
    seat = _number(request.form, "seat") or 0
    introduce()
    is_plain = "text/html" in request.accept_mimetypes.values()
    if not is_plain or visitor().seat_at(service().tables.load(id).table) is None:
        playing.take_seat(service(), visitor(), id, seat)
    return redirect(url_for("pages.table_page", id=id), 303) if is_plain else _go_to(id)


@pages.post("/tables/<id>/private-link")
def private_link(id: str) -> Response:
    """Its token goes in the fragment, which a browser sends to no server."""
    link = f"{_link(id)}#seat={playing.new_token(service(), caller(), id)}"
    return jsonify({"html": render_template("parts/private-link.html", link=link)})


@pages.post("/tables/<id>/carry")
def carry(id: str) -> Response:
    """Follow a private link. Its token comes in the body, which no log records."""
    playing.carry_seat(service(), visitor(), id, request.form.get("token", ""))
    return _go_to(id)


@pages.post("/tables/<id>/fork")
def fork(id: str) -> Response:
    seats, seat = read_seats(request.form.getlist("seat"))
    sender = visitor() if seat is None else introduce()
    at = _number(request.form, "at") or 0
    return _go_to(opening.fork(service(), sender, id, at, seats, seat).log.id)


@pages.post("/tables/<id>/again")
def again(id: str) -> Response:
    return _go_to(editions.play_again(service(), visitor(), id, is_author()).log.id)


def draw_in_replay(log: Log, at: int, position: Position, seat: int, may_act: bool) -> Frame:
    """A frame for the caller's replay of a table at a version, with this position on its board."""
    return _framer(log.id, caller()).with_position(log, at, position, seat, may_act)


def _framer(id: str, viewer: Caller) -> Framer:
    reveal = request.args.get("reveal") == "1"
    site = service(), current_app.jinja_env, viewer, request.script_root, _link(id)
    return Framer(*site, reveal, _number(request.args, "facing") or 0)


def _holder() -> Caller:
    """Only a page's script can lift the cover. A page opens with it on, whatever its address."""
    return evolve(caller(), hand=_number(request.args, "hand"))


def _link(id: str) -> str:
    return url_for("pages.table_page", id=id, _external=True)


def _number(values: Mapping[str, str], name: str) -> int | None:
    text = values.get(name)
    if text is not None and not (text.isdecimal() and len(text) < 10):
        raise Refused("bad-field", f"“{name}” must be a whole number, not “{text[:20]}”.", name)
    return None if text is None else int(text)


def _go_to(id: str) -> Response:
    return jsonify({"url": url_for("pages.table_page", id=id)})
