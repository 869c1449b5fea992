"""What `--reload` adds for a plugin's author: the inspector, and word of each edit."""

import sys
import traceback
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, render_template, request
from rich.pretty import pretty_repr

from ..rules.errors import PluginError, PluginOverran
from ..rules.loading import Plugin
from ..rules.values import Viewer
from ..service.people.callers import is_loopback
from ..storage.connection import REDIS_ERRORS
from ..tables.copies import require_version
from ..tables.refusals import Refused
from .context import caller, service

authoring = Blueprint("authoring", __name__)

_FORWARDED = ("Forwarded", "X-Forwarded-For", "X-Real-IP")
_LIBRARIES = (f"{Path(__file__).parents[1]}/", sys.prefix, sys.base_prefix, "<")


def is_author() -> bool:
    """Somebody at this very machine: not behind a proxy on it, nor on a site that points at it."""
    host = urlsplit(f"//{request.host}").hostname or ""
    is_direct = not any(name in request.headers for name in _FORWARDED)
    return is_direct and caller().is_local and (host == "localhost" or is_loopback(host))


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


@authoring.before_request
def _require_author() -> None:
    if not is_author():
        abort(404)


@authoring.app_context_processor
def _banner() -> dict[str, object]:
    if not is_author():
        return {}
    table = (request.view_args or {}).get("id") if "/tables/" in request.path else None
    shown = {"stamp": _stamp(), "failed": _failed(), "table": table}
    return {"authoring": shown | {"is_behind": table and _is_behind(table)}}


@authoring.get("/authoring/stamp")
def stamp() -> Response:
    return Response(_stamp(), mimetype="text/plain")


@authoring.get("/tables/<id>/inspect")
def inspect(id: str) -> str:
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


def _failed() -> list[Plugin]:
    return [plugin for plugin in service().registry.plugins if plugin.error]


def _stamp() -> str:
    """It changes with any plugin. The folder is read first, so that every process says the same."""
    service().follow_folder()
    return " ".join(source.edition.id for source in service().registry.shelf.sources)


def _pretty(value: object) -> str:
    return pretty_repr(value, max_width=90)
