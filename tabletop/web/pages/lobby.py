"""The front page: a quick start for each game, the lists of tables, and importing a file."""

from typing import Any

from flask import abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ...service.tables import opening
from ...service.tables.lists import public_tables
from ...tables.limits import MAX_EXPORT_BYTES
from ...tables.refusals import Refused
from ...tables.table import Status
from ..context import service
from ..guards import MAX_BODY
from .blueprint import pages
from .visitor import form_sender, introduce, visitor

FRONT_PAGE_ROWS = 6
_NOBODY_WAITS = "Nobody is waiting for a player. Set up a public table, and it will be listed here."
_LISTS: dict[str, tuple[Status, str, str]] = {
    "open": ("waiting", "Open tables", _NOBODY_WAITS),
    "live": ("playing", "Being played", "No public game is under way."),
    "finished": ("finished", "Games to replay", "No public game has finished yet."),
}


@pages.get("/")
def front_page(refusal: Refused | None = None, name: str | None = None) -> ResponseReturnValue:
    page = render_template(
        "front.html",
        rows=FRONT_PAGE_ROWS,
        lists=[_list(each, size=FRONT_PAGE_ROWS) for each in _LISTS],
        refusal=refusal,
        name=name,
        most=MAX_EXPORT_BYTES,
    )
    return page, refusal.status if refusal else 200


@pages.get("/lists/<name>")
def list_page(name: str) -> str:
    return render_template("list.html", list=_list(name, cursor=request.args.get("cursor")))


def _list(name: str, **page: Any) -> dict[str, Any]:
    """The arguments of the macro `tables`."""
    status, title, empty = _LISTS.get(name) or abort(404)
    listed = public_tables(service(), visitor(), status, **page)
    return {"name": name, "title": title, "listed": listed, "empty": empty}


@pages.post("/games/<id>/start")
def quick_start(id: str) -> ResponseReturnValue:
    """The plain game for the fewest players, with the visitor in the first seat."""
    others = (request.form.get("opponent", "human"),) * (g.ruleset.min_seats - 1)
    try:
        sender = introduce()
    except Refused as refusal:
        return front_page(refusal, request.form.get("name"))
    asked = opening.NewTable(id, ("human", *others))
    opened = opening.create(service(), sender, asked, 0)
    return redirect(url_for("pages.table_page", id=opened.log.id), 303)


@pages.post("/import")
def import_game() -> ResponseReturnValue:
    try:
        game = _uploaded_game()
        opened = opening.import_game(service(), form_sender(game), game)
    except Refused as refusal:
        return front_page(Refused(refusal.code, refusal.detail, "file"))
    return redirect(url_for("pages.table_page", id=opened.log.id), 303)


@pages.get("/import")
@pages.get("/games/<id>/start")
def back_to_the_form(id: str | None = None) -> ResponseReturnValue:
    """A refused form leaves its address in the bar, where it may be opened again."""
    return redirect(url_for("pages.front_page", _anchor=None if id else "import"))


def _uploaded_game() -> bytes:
    request.max_content_length = MAX_EXPORT_BYTES + MAX_BODY
    try:
        file = request.files.get("file")
    except RequestEntityTooLarge:
        raise Refused("too-large", f"A game has at most {MAX_EXPORT_BYTES:,} bytes.") from None
    if not file:
        raise Refused("bad-file", "Choose the file of an exported game.")
    return file.stream.read()
