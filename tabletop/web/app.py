"""The Flask application."""

from flask import Flask, Response
from werkzeug.middleware.proxy_fix import ProxyFix

from ..service.core import Service
from . import guards
from .api.routes import api
from .problems import problem_response, refusal_for
from .streams import Streams


def create_app(service: Service) -> Flask:
    app = Flask(__package__)
    app.config["MAX_CONTENT_LENGTH"] = guards.MAX_BODY
    app.url_map.merge_slashes = False
    app.extensions["service"] = service
    app.extensions["streams"] = Streams(service)
    app.before_request(guards.refuse_cross_site)
    app.after_request(guards.add_headers)
    app.register_error_handler(Exception, _refuse)
    app.register_blueprint(api)
    if proxies := service.settings.proxies:
        fixed = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_host=0)
        app.wsgi_app = fixed  # type: ignore[method-assign]
    return app


def _refuse(error: Exception) -> Response:
    return problem_response(refusal_for(error), error)
