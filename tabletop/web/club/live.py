"""A part of a page that follows the logs: as a stream, or asked for by a hidden tab."""

from collections.abc import Callable

from flask import Response, copy_current_request_context, request

from ...service.people.inbox import waiting_ids
from ...tables.commits import encode
from ..context import caller, service, streams
from ..streams import EVENT_PING, Changed, Feed, sse


def live_part(draw: Callable[[], str], log: str = "") -> Response:
    """It is drawn again for each commit to that log, or to any of the caller's tables."""
    viewer, sent = caller(), b""

    @copy_current_request_context
    def part() -> bytes:
        waiting = waiting_ids(service(), viewer.person.id) if viewer.person else []
        return encode({"html": draw(), "waiting": len(waiting)})

    def events(changed: Changed) -> bytes:
        nonlocal sent
        before, sent = sent, part()
        return b"" if sent == before else sse("part", 0, sent)

    if "once" in request.args:
        return Response(part(), content_type="application/json")
    return streams().follow(viewer, Feed(events, EVENT_PING, log))
