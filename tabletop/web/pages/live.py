"""Streams for extensions: a part of a page that follows the logs, and a program's own events."""

from collections.abc import Callable, Iterable

from flask import Response, copy_current_request_context, request

from ...tables.commits import encode
from ..context import caller, service, streams
from ..streams import COMMENT_PING, EVENT_PING, Changed, Feed, sse
from ..watchers import watched_events, watchers_for


def live_part(draw: Callable[[], str], log: str = "") -> Response:
    """For an element with `data-live`. It is drawn again for each commit to the log of that name,
    or to any of the caller's tables.
    """
    viewer, sent, drawn = caller(), b"", copy_current_request_context(draw)

    def events(changed: Changed) -> bytes:
        nonlocal sent
        before, sent = sent, encode({"html": drawn()})
        return b"" if sent == before else sse("part", 0, sent)

    if "once" not in request.args:
        return streams().follow(viewer, Feed(events, EVENT_PING, log))
    # A hidden tab asks now and then, and holds no stream.
    watched = watched_events(watchers_for(service(), viewer), viewer)
    return Response(encode({"html": draw(), "watched": watched}), content_type="application/json")


def event_stream(events: Callable[[Changed], Iterable[tuple[str, int, object]]]) -> Response:
    """Server-sent events, each a name, an id and a JSON value.

    `events` is given the ids of the caller's tables that have changed, or None at the start.
    """

    def encoded(changed: Changed) -> bytes:
        return b"".join(sse(name, id, encode(value)) for name, id, value in events(changed))

    return streams().follow(caller(), Feed(encoded, COMMENT_PING))
