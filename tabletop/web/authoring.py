"""What `--reload` adds for a plugin's author: the inspector, and word of each edit."""

import hmac
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, Response, abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from rich.pretty import pretty_repr

from ..rules.errors import PluginError, PluginOverran
from ..rules.values import Viewer
from ..service.callers import key_of
from ..storage.connection import REDIS_ERRORS
from ..tables.copies import require_version
from ..tables.refusals import Refused
from .context import service

authoring = Blueprint("authoring", __name__)

_LIBRARIES = (f"{Path(__file__).parents[1]}/", sys.prefix, sys.base_prefix, "<")


def is_author() -> bool:
    """Whether the browser has opened the link that `serve --reload` printed.

    An address proves nothing: a proxy on this machine may add no header to strangers' requests.
    """
    return _is_author_key(request.cookies.get(_cookie_name(), ""))


def _is_author_key(given: str) -> bool:
    key = service().settings.author_key
    return bool(key) and hmac.compare_digest(key_of(given), key_of(key))


def _cookie_name() -> str:
    """Browsers share cookies between the ports of a host, so each server has its own."""
    return f"tabletop-author-{key_of(service().settings.author_key)[:8]}"


def with_cause(refusal: Refused, error: BaseException) -> Refused:
    """For the author, what a plugin raised and where. Anyone else could learn a secret from it."""
    failure = error if isinstance(error, PluginError) else error.__cause__
    cause = failure.__cause__ if isinstance(failure, PluginError) else None
    if cause is None or not is_author():
        return refusal
    frames = traceback.extract_tb(cause.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    where = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    what = "It was stopped" if isinstance(failure, PluginOverran) else f"{cause!r:.300}"
    return Refused(refusal.code, f"{refusal.detail}\n{what}{where}", refusal.field)


@authoring.get("/authoring/<key>")
def sign_in(key: str) -> ResponseReturnValue:
    if not _is_author_key(key):
        raise Refused("not-found", "That link is not the one that the server printed at its start.")
    response = redirect(f"{request.script_root}/", 303)
    response.set_cookie(
        _cookie_name(),
        key,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


@authoring.before_app_request
def _stamp_page() -> None:
    """Before the page is made, so that it cannot claim an edit that came while it was failing."""
    if "text/html" in request.accept_mimetypes.values():
        g.stamp = _stamp(_table_id())


@authoring.app_context_processor
def _banner() -> dict[str, object]:
    table = _table_id()
    stamp = g.get("stamp") or _stamp(table)
    failed = [plugin for plugin in service().registry.plugins if plugin.error]
    shown = {"stamp": stamp, "failed": failed, "table": table, "is_author": is_author()}
    return {"authoring": shown | {"is_behind": table and _is_behind(table)}}


@authoring.get("/authoring/stamp")
def stamp() -> Response:
    return Response(_stamp(request.args.get("table")), mimetype="text/plain")


@authoring.get("/tables/<id>/inspect")
def inspect(id: str) -> str:
    if not is_author():
        abort(404)
    log = service().tables.load(id)
    table = require_version(log, request.args.get("at", log.table.version, type=int))
    position, names = table.moment.position, log.game.seat_names
    viewers = {name: Viewer(seat) for seat, name in enumerate(names)}
    viewers |= {"A spectator": Viewer(), "With all revealed": Viewer(revealed=True)}

    def seen_by(viewer: Viewer) -> str:
        try:
            legal = () if viewer.seat is None else position.legal(viewer.seat)
            seen = position.view(viewer), position.notes(viewer), position.marks(viewer)
        except PluginError as error:
            return f"{error}: {error.__cause__!r}"
        parts = zip(
            ("view", "notes", "marks", "legal"), (*seen, [a.text for a in legal]), strict=True
        )
        return _pretty({name: part for name, part in parts if part})

    return render_template(
        "authoring/inspector.html",
        log=log,
        table=table,
        state=_pretty(position.state),
        memories={rule: _pretty(memory) for rule, memory in position.memories.items()},
        views={name: seen_by(viewer) for name, viewer in viewers.items()},
    )


def _is_behind(id: str) -> bool:
    with suppress(Refused, PluginError, *REDIS_ERRORS):
        return service().registry.is_outdated(service().tables.recent(id).table.setup)
    return False


def _table_id() -> str | None:
    return (request.view_args or {}).get("id") if "/tables/" in request.path else None


def _stamp(table: str | None) -> str:
    """It changes with any plugin, and again when the sweeper takes the table to the new edition.

    The folder is read first, so that every process says the same.
    """
    service().follow_folder()
    parts = [source.edition.id for source in service().registry.edition_store.sources]
    with suppress(Refused, PluginError, *REDIS_ERRORS):
        parts += [service().tables.load(table).table.setup.digest] if table else []
    return " ".join(parts)


def _pretty(value: object) -> str:
    return pretty_repr(value, max_width=90)
