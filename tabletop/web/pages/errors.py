"""A refusal as a page."""

from flask import Response, render_template, request

from ...tables.refusals import Refused

_HEADINGS = {
    401: "Members only",
    404: "Nothing here",
    429: "Not so fast",
    500: "Something broke",
    503: "Back in a moment",
}


def wants_page() -> bool:
    """Programs get JSON, and so does a page's script, which asks for it."""
    for_programs = request.path.split("/")[1] in ("api", "healthz", "metrics")
    return not for_programs and request.accept_mimetypes.best != "application/json"


def refusal_page(refusal: Refused, response: Response) -> Response:
    """The same status and headers as `response`, with a page for its body."""
    heading = _HEADINGS.get(refusal.status, "That did not work")
    response.set_data(render_template("error.html", heading=heading, refusal=refusal))
    response.mimetype = "text/html"
    return response
