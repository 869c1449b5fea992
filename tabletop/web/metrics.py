"""Prometheus metrics at /metrics, added up over the web processes of one machine."""

import threading
import time
from collections.abc import Iterable
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from prometheus_client import CollectorRegistry, Gauge, Histogram
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from ..service.metrics import StoreMetrics
from .context import ROUTE
from .streams import Streams

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5)
_GAUGE_SECONDS = 0.25


def measure(app: Flask) -> None:
    """Time the app's requests and serve the metrics. It needs the folder that `server` makes."""
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(StoreMetrics(app.extensions["service"]))

    @app.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest(registry), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    app.wsgi_app = timed(app.wsgi_app)  # type: ignore[method-assign,assignment]
    threading.Thread(target=_count_streams, args=[app.extensions["streams"]], daemon=True).start()


def timed(app: WSGIApplication) -> WSGIApplication:
    seconds = Histogram(
        "tabletop_request_duration_seconds",
        "Time from a request to the start of its answer.",
        ["method", "route", "status"],
        buckets=_BUCKETS,
        registry=None,
    )
    series = cache(seconds.labels)

    def timed_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()

        def start(status: str, *rest: Any) -> Any:
            # Only what a route matched is a label: anything else is the caller's to invent.
            rule = getattr(environ.get("werkzeug.request"), "url_rule", None)
            pattern = rule.rule if rule else environ.get(ROUTE)
            route = (environ["REQUEST_METHOD"].upper(), pattern) if pattern else ("other", "other")
            series(*route, status[:3]).observe(time.perf_counter() - started)
            return start_response(status, *rest)

        return app(environ, start)

    return timed_app


def _count_streams(streams: Streams) -> None:
    gauge = Gauge(
        "tabletop_open_streams", "Open event streams.", multiprocess_mode="livesum", registry=None
    )
    while True:
        gauge.set(streams.count)
        time.sleep(_GAUGE_SECONDS)
