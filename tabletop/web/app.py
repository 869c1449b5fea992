"""The Flask application."""

from typing import Any

import msgspec
from flask import Flask, Response, current_app, request
from flask.json.provider import DefaultJSONProvider
from flask.templating import Environment
from flask.typing import ResponseReturnValue

from ..rules.errors import PluginOverran
from ..service.core import Service
from ..service.drawing import FlatGlobals
from ..service.queues import on_behalf_of
from . import guards
from .addresses import reachable_link
from .api.moves import with_quick_moves
from .api.routes import api
from .authoring import authoring, with_cause
from .background import await_overrun_shared
from .compression import compress
from .context import caller, find_ruleset, require_admission
from .mounting import behind_proxies, under_path
from .pages import pages
from .problems import problem_response, refusal_for
from .streams import Streams


class _Templates(FlatGlobals, Environment):
    pass


class _Json(DefaultJSONProvider):
    def dumps(self, obj: Any, **_: Any) -> str:
        """A route or a template may give attrs classes and structs, as a stream does."""
        return msgspec.json.encode(obj, enc_hook=self.default).decode()


class _App(Flask):
    jinja_environment = _Templates
    json_provider_class = _Json

    def url_for(self, endpoint: str, /, **values: Any) -> str:  # type: ignore[override]
        """An `_external` link is one that somebody at another machine can use."""
        url = super().url_for(endpoint, **values)
        return reachable_link(url) if values.get("_external") else url

    def dispatch_request(self) -> ResponseReturnValue:
        if request.method != "POST":
            return super().dispatch_request()
        replicas = self.extensions["service"].store.replicas
        with replicas.confirming_reads(), on_behalf_of(caller().household):
            return super().dispatch_request()


def create_app(service: Service) -> Flask:
    app = _App(__package__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = guards.MAX_BODY
    app.url_map.merge_slashes = False
    app.extensions["service"] = service
    app.extensions["streams"] = Streams(service)
    app.before_request(guards.trust_length)
    app.before_request(lambda: guards.refuse_cross_site(request.environ))
    app.before_request(require_admission)
    app.before_request(find_ruleset)
    app.after_request(guards.add_headers)
    app.after_request(compress)
    app.register_error_handler(Exception, _refuse)
    app.register_blueprint(api)
    app.register_blueprint(pages)
    own_hooks = _count_hooks(app)
    for blueprint in service.extensions.listed("tabletop_routes"):
        app.register_blueprint(blueprint)
    if service.settings.reload:
        app.register_blueprint(authoring)
    # An extension that looks at every request must see the moves too.
    if _count_hooks(app) == own_hooks:
        app.wsgi_app = with_quick_moves(app, service)  # type: ignore[assignment, method-assign]
    if proxies := service.settings.proxies:
        app.wsgi_app = behind_proxies(app.wsgi_app, proxies)  # type: ignore[assignment, method-assign]
    if base_path := service.settings.base_path:
        app.wsgi_app = under_path(app.wsgi_app, base_path)  # type: ignore[assignment, method-assign]
    return app


def _count_hooks(app: Flask) -> int:
    kinds = app.before_request_funcs, app.after_request_funcs, app.teardown_request_funcs
    return sum(len(each[None]) for each in (*kinds, app.url_value_preprocessors))


def _refuse(error: Exception) -> Response:
    refusal = refusal_for(error)
    if authoring.name in current_app.blueprints:
        refusal = with_cause(refusal, error)
    if isinstance(error, PluginOverran) or isinstance(error.__cause__, PluginOverran):
        await_overrun_shared(current_app.extensions["service"])
    return problem_response(refusal, error)
