"""What a browser needs for push messages, and for installing the page."""

from urllib.parse import urlsplit

from flask import Response, jsonify, request, send_from_directory

from tabletop.extend import Refused, public, service, visitor

from .. import notices
from ..profile import profile_of
from .blueprint import pages


@pages.get("/me/notices")
def push_key() -> Response:
    from ..push_key import public_key

    return jsonify(key=public_key(service()))


@pages.post("/me/notices")
def set_notices() -> Response:
    """With no endpoint, this device's notices stop."""
    form = request.form
    if "renewal" in form and not profile_of(visitor()).since:
        # The browser does that unasked, which must not bring back somebody who has left.
        raise Refused("not-found", "This device has no notices to renew.")
    if endpoint := form.get("endpoint"):
        keys, host = (form.get("p256dh", ""), form.get("auth", "")), urlsplit(request.url).hostname
        notices.subscribe(service(), visitor(), endpoint, *keys, host or "")
    else:
        notices.unsubscribe(service(), visitor())
    return jsonify(is_on=bool(endpoint))


@pages.get("/service-worker.js")
@public
def service_worker() -> Response:
    """It serves only addresses below its own, so it cannot lie with the other scripts."""
    return send_from_directory(pages.root_path, "static/service-worker.js")
