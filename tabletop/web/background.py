"""What a web process does between requests."""

import atexit
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
from flask import Flask

from ..rules import watchdog
from ..service.core import Service
from ..service.overruns import share_overruns
from ..storage import heartbeat
from ..storage.connection import REDIS_ERRORS, StorageError

logger = logging.getLogger(__name__)

_SHARE_SECONDS = 0.2
_RELOAD_SECONDS = 0.4
_PRIVACY_SECONDS = 0.4
"""Often enough that no request has to ask Redis itself."""


def start_background_tasks(app: Flask) -> None:
    service: Service = app.extensions["service"]
    sleep_watchdog = _SleepWatchdog(app)
    # Python drops its signal handlers as it ends, and a tick after that would kill it.
    atexit.register(watchdog.start())
    _repeat(watchdog.TICK, sleep_watchdog.interrupt_overdue)
    _repeat(_SHARE_SECONDS, lambda: share_overruns(service.queues.redis))
    _repeat(heartbeat.WEB_BEAT / 1000, lambda: heartbeat.beat_for_web(service.store))
    _repeat(_PRIVACY_SECONDS, service.privacy.refresh)
    if service.settings.reload:
        _repeat(_RELOAD_SECONDS, service.follow_folder)


def await_overrun_shared(service: Service) -> None:
    """Before a caller hears of an overrun, for the repeat may well go to another process."""
    with suppress(*REDIS_ERRORS):
        share_overruns(service.queues.redis)
        time.sleep(_SHARE_SECONDS + 0.05)


def _repeat(seconds: float, task: Callable[[], object]) -> None:
    def loop() -> None:
        while True:
            try:
                # The sweeper reports an outage, once.
                with suppress(*REDIS_ERRORS, StorageError):
                    task()
            except Exception:
                logger.exception("A background task failed")
            gevent.sleep(seconds)

    gevent.spawn(loop)


class _SleepWatchdog:
    """A rule that sleeps lets other greenlets run, so the watchdog never finds it on the stack."""

    def __init__(self, app: Flask) -> None:
        self._app = app.wsgi_app
        self._requests: set[Any] = set()
        self._since: dict[FrameType, float] = {}
        app.wsgi_app = self._serve  # type: ignore[method-assign]

    def interrupt_overdue(self) -> None:
        now, before, self._since = time.monotonic(), self._since, {}
        for request in self._requests:
            for call, limit in watchdog.calls_in(request.gr_frame).items():
                self._since[call] = before.get(call, now)
                if now - self._since[call] >= limit:
                    gevent.kill(request, watchdog.Overrun)
                    break

    def _serve(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self._requests.add(request := gevent.getcurrent())
        try:
            return self._app(environ, start_response)
        finally:
            self._requests.discard(request)
