"""Streams for extensions: a part of a page that follows the logs, and what watchers say."""

from collections.abc import Callable

from flask import Response, copy_current_request_context, jsonify, request

from ...tables.commits import encode
from ..context import caller, service, streams
from ..streams import sse
from ..watchers import Changed, watched_events, watchers_for
from .blueprint import pages
from .patches import patch

_ROW_EDGES = ("<li", "</li", "<tr", "</tr")


@pages.get("/live")
def live() -> Response:
    """The stream of a page that has only extensions' watchers to follow."""
    return streams().follow(caller(), lambda changed: b"")


@pages.get("/watched")
def watched() -> Response:
    """What they would say, for a hidden tab, which holds no stream. Null if there are none."""
    watchers = watchers_for(service(), caller(), request.args.get("table"))
    return jsonify(watched_events(watchers, caller(), None) if watchers else None)


def live_part(draw: Callable[[set[str] | None], str], log: str = "") -> Response:
    """For an element with `data-live`, which is sent the rows of its HTML that have changed.

    It is drawn again for each commit to the log of that name or, with none, to any of the caller's
    tables. `draw` is given the names of those that have changed, or None at the start.
    """
    if "once" in request.args:
        return jsonify(draw(None))
    drawn, sent = copy_current_request_context(draw), list[str]()

    def events(changed: Changed) -> bytes:
        nonlocal sent
        if log and changed and log not in changed:
            return b""
        before, sent = sent, _rows(drawn(changed))
        return b"" if sent == before else sse("part", 0, encode(patch(before, sent)))

    return streams().follow(caller(), events, log)


def _rows(html: str) -> list[str]:
    for edge in _ROW_EDGES:
        html = html.replace(edge, f"\0{edge}")
    return html.split("\0")
