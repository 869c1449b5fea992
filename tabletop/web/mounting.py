"""Between the WSGI server and the application: what proxies say, and the path that it is under."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response
from werkzeug.middleware.proxy_fix import ProxyFix

_AT_THE_ROOT_TOO = ("/healthz", "/metrics")
"""Load balancers and Prometheus ask each machine directly."""


def behind_proxies(app: WSGIApplication, proxies: int) -> WSGIApplication:
    fixed = ProxyFix(app, x_for=proxies, x_proto=1, x_host=0)

    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        # The outermost proxy knows the scheme. Inner ones add theirs, or only pass it on.
        if schemes := environ.get("HTTP_X_FORWARDED_PROTO"):
            environ["HTTP_X_FORWARDED_PROTO"] = schemes.split(",")[-proxies:][0].strip()
        return fixed(environ, start)

    return answer


def under_path(app: WSGIApplication, base_path: str) -> WSGIApplication:
    """A proxy may not strip the path: `/games/…` could then be the base or one of our routes."""
    words = f"Tabletop is at {base_path}/. A proxy in front of it must pass on the whole path.\n"

    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if path == base_path:
            return Response(status=308, headers={"Location": f"{base_path}/"})(environ, start)
        if path.startswith(f"{base_path}/"):
            environ["PATH_INFO"] = path.removeprefix(base_path)
        elif path not in _AT_THE_ROOT_TOO:
            return Response(words, 404, mimetype="text/plain")(environ, start)
        environ["SCRIPT_NAME"] = base_path
        return app(environ, start)

    return answer
