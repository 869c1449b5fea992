"""Streams for extensions: a part of a page that follows the logs, and a program's own events."""

from collections.abc import Callable, Iterable, Sequence

from flask import Response, copy_current_request_context, request

from ...tables.commits import encode
from ..context import caller, service, streams
from ..streams import COMMENT_PING, EVENT_PING, Feed, sse
from ..watchers import Changed, watched_events, watchers_for
from .blueprint import json_response, pages

_ROW_EDGES = ("<li", "</li", "<tr", "</tr")


@pages.get("/live")
def live() -> Response:
    """The stream of a page that has only extensions' watchers to follow."""
    return streams().follow(caller(), Feed(lambda changed: b"", EVENT_PING))


@pages.get("/watched")
def watched() -> Response:
    """What they would say, for a hidden tab, which holds no stream. Null if there are none."""
    watchers = watchers_for(service(), caller(), request.args.get("table"))
    return json_response(watched_events(watchers, caller(), None) if watchers else None)


def live_part(draw: Callable[[Changed], str], log: str = "") -> Response:
    """For an element with `data-live`, which is sent the rows of its HTML that have changed.

    It is drawn again for each commit to the log of that name or, with none, to any of the caller's
    tables. `draw` is given the names of those that have changed, or None at the start.
    """
    if "once" in request.args:
        return json_response(draw(None))
    drawn, sent = copy_current_request_context(draw), list[str]()

    def events(changed: Changed) -> bytes:
        nonlocal sent
        if log and changed and log not in changed:
            return b""
        before, sent = sent, _rows(drawn(changed))
        return b"" if sent == before else sse("part", 0, encode(_patch(before, sent)))

    return streams().follow(caller(), Feed(events, EVENT_PING, log))


def event_stream(events: Callable[[Changed], Iterable[tuple[str, int, object]]]) -> Response:
    """Server-sent events, each a name, an id and a JSON value.

    `events` is given the ids of the caller's tables that have changed, or None at the start.
    """

    def encoded(changed: Changed) -> bytes:
        return b"".join(sse(name, id, encode(value)) for name, id, value in events(changed))

    return streams().follow(caller(), Feed(encoded, COMMENT_PING))


def _rows(html: str) -> list[str]:
    for edge in _ROW_EDGES:
        html = html.replace(edge, f"\0{edge}")
    return html.split("\0")


def _patch(before: Sequence[str], after: Sequence[str]) -> list[str | list[int]]:
    """New rows, and the start and end of each run of old ones."""
    places, pieces = {row: place for place, row in enumerate(before)}, list[str | list[int]]()
    for row in after:
        run = pieces[-1] if pieces else None
        if isinstance(run, list) and before[run[1] : run[1] + 1] == [row]:
            run[1] += 1
        else:
            pieces.append([places[row], places[row] + 1] if row in places else row)
    return pieces
