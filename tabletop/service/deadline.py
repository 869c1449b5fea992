"""When this process's job must have ended. Loading a bot, which is done once, does not count."""

import faulthandler
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

LOADING_SECONDS = 300
_LAST_RESORT_SECONDS = 10

_deadline = inf


def allow(seconds: float) -> None:
    global _deadline
    _deadline = monotonic() + seconds
    if seconds == inf:
        faulthandler.cancel_dump_traceback_later()
    else:
        # Compiled code that holds the GIL would block the monitor's thread, but not this.
        faulthandler.dump_traceback_later(max(seconds, 0) + _LAST_RESORT_SECONDS, exit=True)


def seconds_left() -> float:
    return _deadline - monotonic()


@contextmanager
def loading() -> Iterator[None]:
    """Pause the job's timeout. Outside a job it does nothing."""
    if (left := seconds_left()) == inf:
        yield
        return
    allow(LOADING_SECONDS)
    try:
        yield
    finally:
        allow(left)
