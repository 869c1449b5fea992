"""The Flask application."""

from flask import Flask, Response, current_app
from werkzeug.middleware.proxy_fix import ProxyFix

from ..rules.errors import PluginOverran
from ..service.core import Service
from . import guards
from .api.routes import api
from .authoring import authoring
from .chores import await_overrun_shared
from .pages import pages, refusal_page, wants_page
from .problems import problem_response, refusal_for
from .streams import Streams


def create_app(service: Service) -> Flask:
    app = Flask(__package__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = guards.MAX_BODY
    app.url_map.merge_slashes = False
    app.extensions["service"] = service
    app.extensions["streams"] = Streams(service)
    app.before_request(guards.refuse_cross_site)
    app.after_request(guards.add_headers)
    app.register_error_handler(Exception, _refuse)
    app.register_blueprint(api)
    app.register_blueprint(pages)
    if service.settings.reload:
        app.register_blueprint(authoring)
    if proxies := service.settings.proxies:
        fixed = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_host=0)
        app.wsgi_app = fixed  # type: ignore[method-assign]
    return app


def _refuse(error: Exception) -> Response:
    refusal = refusal_for(error)
    if isinstance(error, PluginOverran) or isinstance(error.__cause__, PluginOverran):
        await_overrun_shared(current_app.extensions["service"])
    response = problem_response(refusal, error)
    return refusal_page(refusal, response) if wants_page() else response
