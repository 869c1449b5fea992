"""The front page: a quick start for each game, the lists of tables, and importing a file."""

from collections.abc import Callable
from functools import partial

from flask import abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ...service.tables import opening
from ...service.tables.lists import Lobby, public_tables
from ...tables.limits import MAX_EXPORT_BYTES
from ...tables.refusals import Refused
from ..context import service
from ..guards import MAX_BODY
from .blueprint import pages
from .visitor import form_sender, introduce, visitor

FRONT_PAGE_ROWS = 6
_LISTS: dict[str, tuple[str, Callable[..., Lobby]]] = {
    "open": ("Open tables", partial(public_tables, status="waiting")),
    "live": ("Being played", partial(public_tables, status="playing")),
    "finished": ("Games to replay", partial(public_tables, status="finished")),
}


@pages.get("/")
def front_page(refusal: Refused | None = None, name: str | None = None) -> ResponseReturnValue:
    registry, browser = service().registry, visitor()
    lists = {
        key: read(service(), browser, size=FRONT_PAGE_ROWS) for key, (_, read) in _LISTS.items()
    }
    page = render_template(
        "front.html",
        rows=FRONT_PAGE_ROWS,
        registry=registry,
        lists=lists,
        titles={key: title for key, (title, _) in _LISTS.items()},
        refusal=refusal,
        name=name,
        most=MAX_EXPORT_BYTES,
    )
    return page, refusal.status if refusal else 200


@pages.get("/lists/<name>")
def list_page(name: str) -> str:
    title, read = _LISTS.get(name) or abort(404)
    listed = read(service(), visitor(), cursor=request.args.get("cursor"))
    return render_template(
        "list.html", registry=service().registry, name=name, title=title, listed=listed
    )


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
