"""What a browser needs for push messages, and for installing the page."""

from flask import Response, jsonify, request, send_from_directory, url_for

from ...service.people import notices
from ..context import service
from ..pages.blueprint import pages
from ..pages.files import STATIC, static
from ..pages.visitor import visitor


@pages.get("/me/notices")
def push_key() -> Response:
    from ...service.people.push_key import public_key

    return jsonify(key=public_key(service().store))


@pages.post("/me/notices")
def set_notices() -> Response:
    """With no endpoint, this device's notices stop."""
    form = request.form
    if endpoint := form.get("endpoint"):
        keys, host = (form.get("p256dh", ""), form.get("auth", "")), request.host.partition(":")[0]
        notices.subscribe(service(), visitor(), endpoint, *keys, host)
    else:
        notices.unsubscribe(service(), visitor())
    return jsonify(is_on=bool(endpoint))


@pages.get("/service-worker.js")
def service_worker() -> Response:
    """It serves only addresses below its own, so it cannot lie with the other scripts."""
    return send_from_directory(STATIC, "js/club/service-worker.js")


@pages.get("/manifest.json")
def manifest() -> Response:
    root = url_for("pages.front_page")
    icons = [{"src": static("icon.png"), "sizes": "512x512", "type": "image/png"}]
    return jsonify(name="Tabletop", start_url=root, scope=root, display="standalone", icons=icons)
