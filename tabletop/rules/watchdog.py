"""The timeout on every call into a plugin.

A timer ticks ten times a second and looks at the stack for calls that are `limited`, so the calls
themselves pay nothing. Only the main thread gets signals, and that is where rules are run.
Compiled code that ignores signals is left to gunicorn's timeout, or to a worker's monitor.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

LIMIT = 1.2
"""Seconds for one call. Time spent waiting for a busy machine's processor does not count."""
TICK = 0.1
_ASLEEP = 0.02
"""A process that used less than this share of a tick was asleep, and not merely kept waiting."""

_limited: set[CodeType] = set()


class Overrun(BaseException):
    """Raised inside a call that is over its time. A plugin's `except Exception` lets it by."""


PLUGIN_FAULTS = (Exception, SystemExit, Overrun)
"""All that a call into a plugin may raise and be blamed for."""


def limited(function: F) -> F:
    """Put whatever the function calls under the limit. It must expect an `Overrun`."""
    _limited.add(function.__code__)
    return function


@limited
def call_within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """Call the function with a limit of its own, as a bot's thinking needs."""
    return function(*arguments)


def calls_in(frame: FrameType | None) -> dict[FrameType, float]:
    """The limited calls that the frame is inside of, each with its limit."""
    calls = {}
    while frame:
        if frame.f_code in _limited:
            calls[frame] = frame.f_locals["seconds"] if frame.f_code is _WITHIN else LIMIT
        frame = frame.f_back
    return calls


def start() -> Callable[[], None]:
    """Keep the limit, on SIGALRM, until the function that this gives is called."""
    handler = signal.signal(signal.SIGALRM, _Watchdog().tick)
    schedule = signal.setitimer(signal.ITIMER_REAL, TICK, TICK)

    def stop() -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *schedule)

    return stop


@contextmanager
def running() -> Iterator[None]:
    """Keep the limit for a while, if this is the main thread."""
    stop = start() if threading.current_thread() is threading.main_thread() else lambda: None
    try:
        yield
    finally:
        stop()


class _Watchdog:
    def __init__(self) -> None:
        self._spent: dict[FrameType, float] = {}
        self._processor_time = time.process_time()

    def tick(self, number: int, frame: FrameType | None) -> None:
        if sys.gettrace() is _trace_nothing:
            sys.settrace(None)
        now = time.process_time()
        used, self._processor_time = now - self._processor_time, now
        elapsed, calls = TICK if used < _ASLEEP * TICK else used, calls_in(frame)
        # A call that is seen for the first time may have only just begun.
        self._spent = {call: self._spent.get(call, -elapsed) + elapsed for call in calls}
        for call, limit in calls.items():
            if self._spent[call] >= limit:
                if self._spent[call] - elapsed >= limit:
                    _raise_at_next_line(frame, call)
                raise Overrun


def _raise_at_next_line(frame: FrameType | None, call: FrameType) -> None:
    """The plugin has swallowed an `Overrun`, so raise the next inside its handler as well."""

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            raise Overrun
        return trace

    while frame and frame is not call:
        # The core's own handlers, which name the culprit, must run undisturbed.
        if not frame.f_globals.get("__name__", "").startswith("tabletop."):
            frame.f_trace = trace
        frame = frame.f_back
    sys.settrace(_trace_nothing)


def _trace_nothing(frame: FrameType, event: str, argument: Any) -> None:
    """Python consults the frames' own trace functions only while there is a global one."""


_WITHIN = call_within.__code__
